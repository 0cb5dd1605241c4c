#include "plugincheck/glsl_names.h"

#include <ctype.h>
#include <string.h>

/* A word, or one other character. The length is 0 at the end. */
typedef struct token {
    const char *start;
    size_t length;
} token;

static bool is_word_character(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

static const char *skip_blank(const char *at) {
    for (;;) {
        at += strspn(at, " \t\r\n");
        if (strncmp(at, "//", 2) == 0 || strncmp(at, "#include", 8) == 0) {
            at += strcspn(at, "\n");
        } else if (strncmp(at, "/*", 2) == 0) {
            const char *end = strstr(at + 2, "*/");
            at = end ? end + 2 : at + strlen(at);
        } else {
            return at;
        }
    }
}

static token next_token(token last) {
    token next = {skip_blank(last.start + last.length), 0};
    while (is_word_character(next.start[next.length]))
        next.length++;
    next.length += next.length == 0 && *next.start;
    return next;
}

static bool is(token each, const char *word) {
    return each.length == strlen(word) && strncmp(each.start, word, each.length) == 0;
}

static const char *spelling(glsl_names *names, token word) {
    return arena_format(&names->memory, "%.*s", (int)word.length, word.start);
}

static void note_use(glsl_names *names, token word) {
    if (is_word_character(*word.start))
        table_put(&names->used, word.start, word.length, 1);
}

/* From "uniform" to the ";", as in `uniform highp vec3 a, b[COUNT], c = vec3(1, 2, 3);`. */
static token read_declaration(glsl_names *names, token at) {
    at = next_token(at);
    if (is(at, "lowp") || is(at, "mediump") || is(at, "highp"))
        at = next_token(at);
    const char *type = spelling(names, at);
    glsl_uniform *current = NULL;
    int depth = 0;
    for (at = next_token(at); at.length && (depth > 0 || !is(at, ";")); at = next_token(at)) {
        depth += (strchr("([{", *at.start) != NULL) - (strchr(")]}", *at.start) != NULL);
        if (depth == 0 && is(at, ",")) {
            current = NULL;
        } else if (current && is(at, "=")) {
            current->has_initialiser = true;
        } else if (depth == 0 && !current && is_word_character(*at.start)) {
            current = ARRAY_PUSH(names->uniforms);
            *current = (glsl_uniform){.name = spelling(names, at), .type = type};
        } else {
            note_use(names, at);
        }
    }
    return at;
}

void glsl_names_read(glsl_names *names, const char *source) {
    token last = {source ? source : "", 0};
    for (token at = next_token(last); at.length; last = at, at = next_token(at)) {
        if (is(at, "uniform"))
            at = read_declaration(names, at);
        else if (!is(last, "."))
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
