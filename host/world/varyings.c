#include "world/varyings.h"

#include "plugin/glsl/tokens.h"

static bool is_one_of(token word, const char *const *spellings) {
    while (*spellings && !token_is(word, *spellings))
        spellings++;
    return *spellings != NULL;
}

static bool is_qualifier(token word) {
    return is_one_of(word, (const char *[]){"flat", "smooth", "noperspective", "centroid", "sample",
                                            "invariant", "precise", "highp", "mediump", "lowp",
                                            "in", NULL});
}

/* A matrix is carried as an array of its columns. NULL for a type that cannot be carried. */
static const char *element_type(token type, bool *is_matrix) {
    static const char *const plain[] = {"float", "vec2",  "vec3", "vec4",  "int",   "ivec2",
                                        "ivec3", "ivec4", "uint", "uvec2", "uvec3", "uvec4"};
    *is_matrix = type.length >= 4 && strncmp(type.start, "mat", 3) == 0;
    char rows = type.start[type.length - 1];
    if (*is_matrix)
        return rows >= '2' && rows <= '4' ? plain[rows - '1'] : NULL;
    for (size_t i = 0; i < COUNT_OF(plain); i++)
        if (token_is(type, plain[i]))
            return plain[i];
    return NULL;
}

static bool has_word(const char *code, token word) {
    token at = token_first_code(code);
    while (at.kind && !token_same(at, word))
        at = token_next_code(at);
    return at.kind;
}

/* `at` is the declaration's first token. */
static bool add_declaration(token at, const char *vertex, text *list) {
    bool is_flat = false, is_matrix;
    for (; is_qualifier(at); at = token_next_code(at))
        is_flat |= token_is(at, "flat");
    const char *type = at.kind == TOKEN_WORD ? element_type(at, &is_matrix) : NULL;
    while (type && !token_is(at, ";")) {
        token name = token_next_code(at);
        int dimensions = is_matrix;
        for (at = name; at.kind && !token_is(at, ",") && !token_is(at, ";");
             at = token_next_code(at))
            dimensions += token_is(at, "[");
        if (name.kind != TOKEN_WORD || dimensions > 1 || !at.kind)
            return false;
        if (has_word(vertex, name))
            text_add(list, " VN_VARYING_%s(%s, %.*s, %s)", dimensions ? "ARRAY" : "VALUE", type,
                     (int)name.length, name.start, is_flat ? "true" : "false");
    }
    return type != NULL;
}

bool varyings_list(const char *vertex, const char *fragment, const char **list, arena *memory) {
    text found = {0};
    bool is_plain = true;
    int depth = 0; /* of brackets */
    token statement = token_first_code(fragment);
    for (token at = statement; at.kind && is_plain; at = token_next_code(at)) {
        depth += token_is(at, "(") + token_is(at, "{") - token_is(at, ")") - token_is(at, "}");
        if (!depth && token_is(at, "in"))
            is_plain = add_declaration(statement, vertex, &found);
        if (!depth && (token_is(at, ";") || token_is(at, "}")))
            statement = token_next_code(at);
    }
    *list = is_plain && found.size ? arena_string(memory, found.bytes) : NULL;
    text_free(&found);
    return is_plain;
}
