#include "plugincheck/glsl_names.h"

#include "plugin/glsl/tokens.h"

#include <string.h>

/* Passes over comments, and goes into directives other than those that name files. */
static token next_token(token last) {
    token next = token_after(last);
    while (next.kind == TOKEN_COMMENT || next.kind == TOKEN_DIRECTIVE) {
        token word = token_in_directive(next);
        bool enter =
            next.kind == TOKEN_DIRECTIVE && !token_is(word, "include") && !token_is(word, "line");
        next = enter ? word : token_after(next);
    }
    return next;
}

static const char *spelling(glsl_names *names, token word) {
    return arena_format(&names->memory, "%.*s", (int)word.length, word.start);
}

static void note_use(glsl_names *names, token word) {
    if (word.kind == TOKEN_WORD)
        table_put(&names->used, word.start, word.length, 1);
}

/* From "uniform" to the ";", as in `uniform highp vec3 a, b[COUNT], c = vec3(1, 2, 3);`. */
static token read_declaration(glsl_names *names, token at) {
    at = next_token(at);
    if (token_is(at, "lowp") || token_is(at, "mediump") || token_is(at, "highp"))
        at = next_token(at);
    const char *type = spelling(names, at);
    glsl_uniform *current = NULL;
    int depth = 0;
    for (at = next_token(at); at.length && (depth > 0 || !token_is(at, ";")); at = next_token(at)) {
        depth += (strchr("([{", *at.start) != NULL) - (strchr(")]}", *at.start) != NULL);
        if (depth == 0 && token_is(at, ",")) {
            current = NULL;
        } else if (current && token_is(at, "=")) {
            current->has_initialiser = true;
        } else if (depth == 0 && !current && at.kind == TOKEN_WORD) {
            current = ARRAY_PUSH(names->uniforms);
            *current = (glsl_uniform){.name = spelling(names, at), .type = type};
        } else {
            note_use(names, at);
        }
    }
    return at;
}

void glsl_names_read(glsl_names *names, const char *source) {
    token last = {.start = source ? source : ""};
    for (token at = next_token(last); at.length; last = at, at = next_token(at)) {
        if (token_is(at, "uniform"))
            at = read_declaration(names, at);
        else if (!token_is(last, "."))
            note_use(names, at);
    }
}

bool glsl_names_use(const glsl_names *names, const char *name) {
    return table_find(&names->used, name, strlen(name));
}

const glsl_uniform *glsl_names_uniform(const glsl_names *names, const char *name) {
    for (size_t i = 0; i < names->uniforms.count; i++)
        if (strcmp(names->uniforms.items[i].name, name) == 0)
            return &names->uniforms.items[i];
    return NULL;
}

void glsl_names_free(glsl_names *names) {
    free(names->uniforms.items);
    table_free(&names->used);
    arena_free(&names->memory);
}
