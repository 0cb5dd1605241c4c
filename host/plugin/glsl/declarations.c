#include "plugin/glsl/declarations.h"

#include "plugin/glsl/constant.h"
#include "plugin/glsl/hints.h"
#include "plugin/vet.h"

#define EXAMPLE "buffer(NAME) size(256) step(my_function)"

enum { MAX_PICTURE_DIVISOR = 256 };

typedef struct declarations {
    plugin *opened;
    table functions; /* those that return a vec3 or a vec4, by name */
} declarations;

static bool defines(const declarations *found, const char *function) {
    return table_find(&found->functions, function, strlen(function));
}

static void find_functions(declarations *found, const char *source) {
    for (token type = token_first_code(source); type.kind; type = token_next_code(type)) {
        if (!token_is(type, "vec3") && !token_is(type, "vec4"))
            continue;
        token name = token_next_code(type);
        if (token_is(token_next_code(name), "("))
            table_put(&found->functions, name.start, name.length, 0);
    }
}

/* A whole number, or the name of a constant or a macro. 0 if it is neither, or is over `limit`. */
static int read_count(const glsl_file *file, token directive, token word, int limit) {
    const glsl_definition *named =
        glsl_definition_before(&file->definitions, word, directive.start);
    glsl_constant value = {0};
    token first = named ? named->value : word;
    if (!named)
        value.numbers[0] = strspn(word.start, "0123456789") == strlen(word.start)
                               ? (float)strtol(word.start, NULL, 10)
                               : 0;
    else if (!glsl_evaluate(file, &first, &value, NULL))
        return 0;
    return value.numbers[0] >= 1 && value.numbers[0] <= (float)limit ? (int)value.numbers[0] : 0;
}

static bool read_size(const glsl_file *file, token directive, const hint *given,
                      plugin_buffer *buffer, veneer_error *error) {
    if (!hint_takes(given, 1, 2, "size(256), size(256, 128) or size(picture / 2)", error))
        return false;
    token first = token_at(given->arguments[0]), slash = token_after(first);
    if (token_is(first, "picture")) {
        buffer->picture_divisor =
            !slash.kind ? 1
            : token_is(slash, "/")
                ? read_count(file, directive, token_after(slash), MAX_PICTURE_DIVISOR)
                : 0;
        return buffer->picture_divisor ||
               fail(error, "size: expected picture, or picture / N with N from 1 to %d",
                    MAX_PICTURE_DIVISOR);
    }
    for (uint32_t i = 0; i < 2; i++) {
        const char *side = given->arguments[i % given->count];
        buffer->size[i] = read_count(file, directive, token_at(side), LIMIT_BUFFER_SIDE);
        if (!buffer->size[i])
            return fail(error,
                        "size: expected from 1 to the limit of %d texels a side, found \"%s\"",
                        LIMIT_BUFFER_SIDE, side);
    }
    return true;
}

static bool read_function(const declarations *found, const hint *given, const char **function,
                          veneer_error *error) {
    if (!hint_takes(given, 1, 1, EXAMPLE, error))
        return false;
    *function = given->arguments[0];
    return defines(found, *function) ||
           fail(error, "%s: the plugin defines no function `vec4 %s(vec2 uv)`", given->name,
                *function);
}

static bool read_hint(const declarations *found, const glsl_file *file, token directive,
                      const hint *given, plugin_buffer *buffer, veneer_error *error) {
    static const char *const names[] = {"size", "step", "fill", "clamp"};
    if (strcmp(given->name, "size") == 0)
        return read_size(file, directive, given, buffer, error);
    if (strcmp(given->name, "step") == 0)
        return read_function(found, given, &buffer->step, error);
    if (strcmp(given->name, "fill") == 0)
        return read_function(found, given, &buffer->fill, error);
    buffer->clamp = strcmp(given->name, "clamp") == 0;
    char nearest[512];
    return buffer->clamp || fail(error, "unknown hint \"%s\"; %s", given->name,
                                 text_suggest(nearest, given->name, names, COUNT_OF(names)));
}

static bool check_buffer(const plugin *opened, plugin_buffer *buffer, veneer_error *error) {
    if (opened->buffer_count == LIMIT_BUFFERS)
        return fail(error, "it is over the limit of %d buffers", LIMIT_BUFFERS);
    if (plugin_buffer_named(opened, buffer->name) ||
        plugin_param_named(&opened->descriptor, buffer->name) ||
        plugin_lists_uniform(opened, buffer->name))
        return fail(error, "that name is taken; Veneer itself declares a buffer's sampler2D");
    if (!buffer->step && !buffer->fill)
        return fail(error, "it needs step() or fill(), as in " EXAMPLE);
    if (!buffer->size[0] && !opened->is_effect)
        return fail(error,
                    "it needs a size in texels; only an effect's buffers can follow the picture's");
    if (!buffer->size[0] && buffer->step && buffer->fill)
        return fail(error, "it is drawn afresh each frame, so it takes step() or fill(), not both");
    if (!buffer->size[0] && !buffer->picture_divisor)
        buffer->picture_divisor = 1;
    buffer->clamp |= buffer->picture_divisor > 0;
    return vet_glsl_name(buffer->name, error);
}

static bool read_buffer(const declarations *found, const glsl_file *file, token directive,
                        const char *words, veneer_error *error) {
    hint given;
    words = hint_read(file->memory, words, &given);
    if (!hint_takes(&given, 1, 1, EXAMPLE, error))
        return false;
    plugin_buffer buffer = {.name = given.arguments[0]};
    bool read = true;
    while (read && token_first_code(words).kind) {
        const char *rest = hint_read(file->memory, words, &given);
        read = rest ? read_hint(found, file, directive, &given, &buffer, error)
                    : fail(error, "expected a hint such as size(256), found \"%s\"", words);
        words = rest;
    }
    if (!read || !check_buffer(found->opened, &buffer, error))
        return fail_within(error, "buffer \"%s\"", buffer.name);
    found->opened->buffers[found->opened->buffer_count++] = buffer;
    return true;
}

static bool read_buffers(const declarations *found, const char *part, const char *source,
                         veneer_error *error) {
    if (!strstr(source, "pragma"))
        return true;
    glsl_file file = glsl_file_of_source(found->opened, part, source);
    bool read = true;
    for (token at = token_at(file.code.bytes); read && at.kind; at = token_after(at)) {
        const char *words = hints_of_pragma(file.memory, at);
        if (words && token_is(token_at(words), "buffer"))
            read =
                read_buffer(found, &file, at, words, error) || glsl_fail_at(&file, at.start, error);
    }
    glsl_file_free(&file);
    return read;
}

bool glsl_read_declarations(plugin *opened, veneer_error *error) {
    const char *fragment = opened->descriptor.passes[0].fragment;
    const veneer_file *files = opened->descriptor.files;
    declarations found = {.opened = opened};
    find_functions(&found, fragment);
    for (const veneer_file *each = files; each && each->name; each++)
        find_functions(&found, each->text);
    opened->is_effect = defines(&found, "effect") && !defines(&found, "shade");

    opened->buffers = arena_take(&opened->memory, LIMIT_BUFFERS, sizeof *opened->buffers);
    bool read = read_buffers(&found, "fragment", fragment, error);
    for (const veneer_file *each = files; read && each && each->name; each++)
        read = read_buffers(&found, each->name, each->text, error);
    table_free(&found.functions);
    return read;
}
