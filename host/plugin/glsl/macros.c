#include "plugin/glsl/macros.h"

#include <veneer/plugin.h>

#define SPELLING(number) #number
#define SPELLING_OF(macro) SPELLING(macro)

enum { MAX_EXPANSION_DEPTH = 32, MAX_EXPANSION_STEPS = 4096 };

typedef struct glsl_macro {
    glsl_truth is_defined;
    const char *body; /* NULL for a macro that takes arguments */
    size_t branch;    /* the undecided branch that last changed it, or 0 */
} glsl_macro;

void glsl_macros_free(glsl_macros *macros) {
    table_free(&macros->by_name);
    free(macros->known.items);
    free(macros->branch_is_open.items);
    arena_free(&macros->memory);
}

size_t glsl_macros_enter(glsl_macros *macros) {
    *ARRAY_PUSH(macros->branch_is_open) = true;
    return macros->branch_is_open.count;
}

void glsl_macros_leave(glsl_macros *macros, size_t branch) {
    macros->branch_is_open.items[branch - 1] = false;
}

static void store(glsl_macros *macros, token name, glsl_macro macro) {
    size_t index = table_put(&macros->by_name, name.start, name.length, macros->known.count);
    *(index == macros->known.count ? ARRAY_PUSH(macros->known) : &macros->known.items[index]) =
        macro;
}

void glsl_macros_follow(glsl_macros *macros, token directive, size_t branch) {
    token keyword = token_in_directive(directive), name = token_after(keyword);
    if (name.kind != TOKEN_WORD || name.start >= token_end(directive))
        return;
    glsl_macro macro = {token_is(keyword, "define") ? GLSL_TRUE : GLSL_FALSE, .branch = branch};
    if (*token_end(name) != '(')
        macro.body = arena_format(&macros->memory, "%.*s",
                                  (int)(token_end(directive) - token_end(name)), token_end(name));
    store(macros, name, macro);
}

void glsl_macros_leave_undecided(glsl_macros *macros, const char *name) {
    store(macros, token_at(name), (glsl_macro){.is_defined = GLSL_UNDECIDED});
}

/* What holds for a name that the text itself has not defined. */
static glsl_macro predefined(token name) {
    if (token_is(name, "__VERSION__"))
        return (glsl_macro){GLSL_TRUE, .body = "450"};
    if (token_is(name, "VN_ABI_MINOR"))
        return (glsl_macro){GLSL_TRUE, .body = SPELLING_OF(VENEER_ABI_MINOR)};
    if (token_is(name, "GL_core_profile"))
        return (glsl_macro){GLSL_TRUE, .body = "1"};
    bool is_reserved = strncmp(name.start, "VN_", 3) == 0 || strncmp(name.start, "vn_", 3) == 0 ||
                       strncmp(name.start, "GL_", 3) == 0 || token_is(name, "__LINE__") ||
                       token_is(name, "__FILE__");
    return (glsl_macro){.is_defined =
                            is_reserved && !token_is(name, "GL_ES") ? GLSL_UNDECIDED : GLSL_FALSE};
}

static glsl_macro look_up(const glsl_macros *macros, token name) {
    const size_t *index = table_find(&macros->by_name, name.start, name.length);
    glsl_macro macro = index ? macros->known.items[*index] : predefined(name);
    if (macro.branch && !macros->branch_is_open.items[macro.branch - 1])
        macro.is_defined = GLSL_UNDECIDED;
    return macro;
}

glsl_truth glsl_macros_is_defined(const glsl_macros *macros, token name) {
    return name.kind == TOKEN_WORD ? look_up(macros, name).is_defined : GLSL_UNDECIDED;
}

static token token_for(glsl_truth truth) {
    return token_at(truth == GLSL_TRUE ? "1" : truth == GLSL_FALSE ? "0" : "undecided");
}

typedef struct expander {
    const glsl_macros *macros;
    glsl_expansion *tokens;
    int steps;
} expander;

static bool expand(expander *state, const char *expression, int depth) {
    for (token at = token_first_code(expression); at.kind; at = token_next_code(at)) {
        if (depth > MAX_EXPANSION_DEPTH || ++state->steps > MAX_EXPANSION_STEPS)
            return false;
        if (at.kind != TOKEN_WORD) {
            *ARRAY_PUSH(*state->tokens) = at;
        } else if (token_is(at, "defined")) {
            at = token_next_code(at);
            bool in_parentheses = token_is(at, "(");
            token name = in_parentheses ? token_next_code(at) : at;
            at = in_parentheses ? token_next_code(name) : name;
            *ARRAY_PUSH(*state->tokens) = token_for(glsl_macros_is_defined(state->macros, name));
        } else {
            glsl_macro macro = look_up(state->macros, at);
            if (macro.is_defined != GLSL_TRUE)
                *ARRAY_PUSH(*state->tokens) = token_for(macro.is_defined);
            else if (!macro.body || !expand(state, macro.body, depth + 1))
                return false;
        }
    }
    return true;
}

bool glsl_macros_expand(const glsl_macros *macros, const char *expression, glsl_expansion *tokens) {
    return expand(&(expander){macros, tokens, 0}, expression, 0);
}
