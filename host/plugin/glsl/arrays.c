#include "plugin/glsl/arrays.h"

#include "plugin/glsl/constant.h"

/* Multiplies the sizes of `[A][B]...`, and moves past them. An unknown size counts as one. */
static double read_sizes(const glsl_file *file, token *at) {
    double items = 1;
    while (token_is(*at, "[")) {
        glsl_constant size;
        *at = token_next_code(*at);
        if (!token_is(*at, "]") && glsl_evaluate(file, at, &size, NULL) && token_is(*at, "]"))
            items *= size.numbers[0];
        if (token_is(*at, "]"))
            *at = token_next_code(*at);
    }
    return items;
}

/* An array is declared as `float k[N]`, `float j, k[N]` or `float[N] k`. Indexing looks much the
 * same, and a constant index over the limit is an error too, so both are checked. */
static bool check_file(const glsl_file *file, veneer_error *error) {
    for (token at = token_first_code(text_string(&file->code)); at.kind;) {
        token name = at;
        at = token_next_code(at);
        double items = name.kind == TOKEN_WORD ? read_sizes(file, &at) : 1;
        if (items > LIMIT_SHADER_ARRAY_ITEMS)
            return fail(error,
                        "the array \"%s\" has %.0f items, over the limit of %d; keep large tables "
                        "in a texture",
                        glsl_spelling(file, name), items, LIMIT_SHADER_ARRAY_ITEMS) ||
                   glsl_fail_at(file, name.start, error);
    }
    return true;
}

static bool check_source(plugin *opened, const char *part, const char *source,
                         veneer_error *error) {
    if (!source || !strchr(source, '['))
        return true;
    glsl_file file = glsl_file_of_source(opened, part, source);
    bool fits = check_file(&file, error);
    glsl_file_free(&file);
    return fits;
}

bool glsl_check_array_sizes(plugin *opened, veneer_error *error) {
    const veneer_plugin *descriptor = &opened->descriptor;
    for (const veneer_file *file = descriptor->files; file && file->name; file++)
        if (!check_source(opened, file->name, file->text, error))
            return false;
    for (uint32_t i = 0; i < descriptor->pass_count; i++)
        if (!check_source(opened, "vertex", descriptor->passes[i].vertex, error) ||
            !check_source(opened, "fragment", descriptor->passes[i].fragment, error))
            return false;
    return true;
}
