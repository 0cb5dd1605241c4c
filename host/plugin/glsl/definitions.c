#include "plugin/glsl/definitions.h"

static void add(glsl_definitions *definitions, token name, token value, const char *macro_end) {
    table_put(&definitions->last_by_name, name.start, name.length, 0);
    size_t *last = table_find(&definitions->last_by_name, name.start, name.length);
    *ARRAY_PUSH(definitions->all) = (glsl_definition){value, macro_end, *last};
    *last = definitions->all.count;
}

static void add_macro(glsl_definitions *definitions, token directive) {
    token keyword = token_in_directive(directive), name = token_after(keyword);
    token value = token_next_code(name);
    if (token_is(keyword, "define") && value.start < token_end(directive) &&
        *token_end(name) != '(')
        add(definitions, name, value, token_end(directive));
}

glsl_definitions glsl_definitions_find(const char *code) {
    glsl_definitions definitions = {0};
    token name = {0};
    bool in_const = false;
    int depth = 0; /* of brackets of any kind, since the word `const` */
    for (token at = token_at(code); at.kind; at = token_after(at)) {
        if (at.kind == TOKEN_DIRECTIVE)
            add_macro(&definitions, at);
        if (token_is(at, "const")) {
            in_const = true;
            depth = 0;
        }
        if (at.kind == TOKEN_WORD && depth == 0)
            name = at;
        if (!in_const || at.kind != TOKEN_MARK)
            continue;
        depth += (strchr("([{", *at.start) != NULL) - (strchr(")]}", *at.start) != NULL);
        in_const = depth >= 0 && *at.start != ';';
        if (in_const && depth == 0 && *at.start == '=')
            add(&definitions, name, token_next_code(at), NULL);
    }
    return definitions;
}

void glsl_definitions_free(glsl_definitions *definitions) {
    free(definitions->all.items);
    table_free(&definitions->last_by_name);
}

const glsl_definition *glsl_definition_before(const glsl_definitions *definitions, token name,
                                              const char *place) {
    const size_t *last = table_find(&definitions->last_by_name, name.start, name.length);
    for (size_t number = last ? *last : 0; number;) {
        const glsl_definition *each = &definitions->all.items[number - 1];
        if (each->value.start < place)
            return each;
        number = each->previous;
    }
    return NULL;
}
