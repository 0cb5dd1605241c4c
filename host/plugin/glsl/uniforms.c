#include "plugin/glsl/uniforms.h"

#include "base/descs.h"
#include "plugin/glsl/constant.h"
#include "plugin/glsl/hints.h"
#include "plugin/vet.h"

#include <math.h>
#include <string.h>

static void add_comment(text *out, token comment) {
    const char *end = token_end(comment) - (comment.start[1] == '*' ? 2 : 0);
    bool line_start = true;
    for (const char *at = comment.start + 2; at < end; at++) {
        bool blank = strchr(line_start ? " \t\n*/" : " \t\n", *at);
        line_start = *at == '\n' || (line_start && blank);
        if (!blank || (out->size && out->bytes[out->size - 1] != ' '))
            text_add_bytes(out, blank ? " " : at, 1);
    }
    if (out->size && out->bytes[out->size - 1] != ' ')
        text_add(out, " ");
}

static size_t lines_between(token above, token below) {
    size_t count = 0;
    for (const char *at = token_end(above); at < below.start; at++)
        count += *at == '\n';
    return count;
}

/* A comment after code goes on only in those that are indented. */
static bool continues(token comment, token next) {
    return next.kind == TOKEN_COMMENT && lines_between(comment, next) <= 1 &&
           (comment.start[-1] == '\n' || next.start[-1] != '\n');
}

const char *glsl_comment_text(const glsl_file *file, token comment, const char **end) {
    text words = {0};
    for (add_comment(&words, comment); continues(comment, token_after(comment));) {
        comment = token_after(comment);
        add_comment(&words, comment);
    }
    *end = token_end(comment);
    const char *line = arena_format(file->memory, "%.*s", (int)words.size - 1, text_string(&words));
    text_free(&words);
    return line;
}

/* ---- Hints ---- */

static bool apply_role(const hint *given, veneer_param *param, veneer_error *error) {
    const char *names[ROLE_COUNT] = {0};
    for (uint32_t role = 1; role < ROLE_COUNT; role++)
        names[role - 1] = plugin_role_name(role);
    if (!hint_takes(given, 1, 1, "role(base_color)", error) ||
        !hint_choice(given, 0, names, &param->role, error))
        return false;
    const role_shape *shape = role_shape_of(++param->role);
    if (shape->type == VENEER_COLOR && param->type == VENEER_VEC3)
        param->type = VENEER_COLOR;
    if (param->type == VENEER_TEXTURE && !param->content)
        param->content = shape->content;
    return true;
}

static bool apply_stand_in(const hint *given, veneer_param *param, veneer_error *error) {
    if (param->type != VENEER_TEXTURE)
        return fail(error, "default() is for textures; give others an initialiser");
    if (given->count == 2 || !hint_takes(given, 1, 4, "default(0, 0, 0, 1)", error))
        return fail(error, "expected a hint such as default(0) or default(0, 0, 0, 1)");
    param->initial[3] = 1;
    for (uint32_t i = 0; i < (given->count == 4 ? 4U : 3U); i++)
        if (!hint_number(given, i % given->count, &param->initial[i], error))
            return false;
    /* To the ABI, all zeros mean white. */
    param->initial[3] = param->initial[3] != 0 ? param->initial[3] : 1e-30f;
    return true;
}

/* A word that is no hint for this type begins the description. */
static bool apply_word(const char *word, veneer_param *param) {
    bool is_texture = param->type == VENEER_TEXTURE;
    bool is_color = strcmp(word, "color") == 0 || strcmp(word, "colour") == 0;
    if (is_color && (param->type == VENEER_VEC3 || param->type == VENEER_VEC4))
        param->type = param->type == VENEER_VEC3 ? VENEER_COLOR : VENEER_COLOR_ALPHA;
    if (is_color)
        return is_texture || param->type == VENEER_COLOR || param->type == VENEER_COLOR_ALPHA;
    for (uint32_t content = 0; is_texture && content <= VENEER_CONTENT_OBJECT_NORMALS; content++) {
        if (strcmp(word, plugin_content_name(content)) == 0) {
            param->content = content;
            return true;
        }
    }
    uint32_t flag = strcmp(word, "required") == 0               ? VENEER_PARAM_REQUIRED
                    : is_texture && strcmp(word, "no_uvs") == 0 ? VENEER_PARAM_NO_UVS
                    : is_texture && strcmp(word, "clamp") == 0  ? VENEER_PARAM_CLAMP
                    : is_texture && strcmp(word, "lookup") == 0 ? VENEER_PARAM_LOOKUP
                                                                : 0;
    param->flags |= flag;
    return flag;
}

/* Clears `*is_hint` where the words only look like one. */
static bool apply_hint(const hint *given, veneer_param *param, bool *is_hint, veneer_error *error) {
    static const char *const names[] = {"range", "choices", "role", "define", "default"};
    if (strcmp(given->name, "range") == 0 && given->arguments)
        return hint_takes(given, 2, 2, "range(0, 8) or range(0, inf)", error) &&
               hint_number(given, 0, &param->minimum, error) &&
               hint_number(given, 1, &param->maximum, error) &&
               (param->minimum < param->maximum ||
                fail(error, "range: %g is not below %g", param->minimum, param->maximum));
    if (strcmp(given->name, "role") == 0 && given->arguments)
        return apply_role(given, param, error);
    if (strcmp(given->name, "default") == 0 && given->arguments)
        return apply_stand_in(given, param, error);
    if (strcmp(given->name, "define") == 0 && given->arguments) {
        param->define = given->arguments[0];
        return hint_takes(given, 1, 1, "define(STEPS)", error);
    }
    if (strcmp(given->name, "choices") == 0 && given->arguments) {
        if (param->type != VENEER_INT)
            return fail(error, "choices() is for an int, which gets the index");
        param->type = VENEER_CHOICE;
        param->choices = given->arguments;
        return true;
    }
    *is_hint = !given->arguments && apply_word(given->name, param);
    /* One with parentheses is a slip if it is near a hint's name. */
    char nearest[512];
    text_suggest(nearest, given->name, names, COUNT_OF(names));
    return !given->arguments || !text_has_suffix(nearest, "?") ||
           fail(error, "unknown hint \"%s\"; %s", given->name, nearest);
}

static bool apply_comment(arena *pool, const char *words, veneer_param *param,
                          veneer_error *error) {
    hint given;
    bool is_hint = true;
    for (const char *rest; is_hint && (rest = hint_read(pool, words, &given));) {
        if (!apply_hint(&given, param, &is_hint, error))
            return false;
        /* "color of the rim" is both a hint and a description. */
        is_hint &= strncmp(rest, "of ", 3) != 0;
        words = is_hint ? rest : words;
    }
    param->description = words;
    return true;
}

/* ---- Declarations ---- */

enum { MAX_TYPE_MACROS = 8 };

static bool is_precision(token word) {
    return token_is(word, "lowp") || token_is(word, "mediump") || token_is(word, "highp");
}

/* Libraries name types by macros, as in `uniform SAMPLER_TYPE map;`. */
static token behind_macros(const glsl_file *file, token word) {
    const char *place = word.start;
    for (int depth = 0; depth < MAX_TYPE_MACROS; depth++) {
        const glsl_definition *found = glsl_definition_before(&file->definitions, word, place);
        if (!found || !found->macro_end)
            break;
        word = is_precision(found->value) ? token_next_code(found->value) : found->value;
    }
    return word;
}

static bool read_type(const glsl_file *file, token written, veneer_param *param,
                      veneer_error *error) {
    token word = behind_macros(file, written);
    uint32_t columns = glsl_matrix_size(word);
    if (columns) {
        *param = (veneer_param){.type = VENEER_VEC2 + columns - 2, .flags = VENEER_PARAM_MATRIX};
        return true;
    }
    for (param->type = 0; param->type <= VENEER_VEC4; param->type++)
        if (token_is(word, plugin_type_name(param->type)))
            return true;
    param->type = VENEER_TEXTURE;
    for (param->sampler = 0; param->sampler <= VENEER_SAMPLER_ARRAY; param->sampler++)
        if (token_is(word, plugin_sampler_name(param->sampler)))
            return true;
    *param = (veneer_param){.type = VENEER_INT, .maximum = VENEER_UNBOUNDED};
    return token_is(word, "uint") ||
           glsl_expected(file,
                         "a parameter's type: float, int, uint, bool, vec2, vec3, vec4, mat2, "
                         "mat3, mat4, Texture, sampler2D, sampler3D, samplerCube or sampler2DArray",
                         written, error);
}

/* Reads `[N]`, if it is there. `[]` leaves VENEER_NONE, for the initialiser to settle. */
static bool read_count(const glsl_file *file, token *at, veneer_param *param, veneer_error *error) {
    if (!token_is(*at, "["))
        return true;
    *at = token_next_code(*at);
    param->count = VENEER_NONE;
    glsl_constant size;
    if (!token_is(*at, "]")) {
        if (!glsl_evaluate(file, at, &size, error))
            return false;
        param->count = (uint32_t)fminf(fmaxf(size.numbers[0], 1), 1e9f);
    }
    if (!token_is(*at, "]"))
        return glsl_expected(file, "]", *at, error);
    *at = token_next_code(*at);
    return true;
}

/* Errors do not say where. */
static bool keep_initial(arena *pool, const glsl_constant *value, veneer_param *param,
                         veneer_error *error) {
    uint32_t components = plugin_type_components(param->type);
    if (!components)
        return fail(error, "a texture takes no initialiser; use the hint default(0, 0, 0, 1)");
    if (param->count == VENEER_NONE)
        param->count = value->count / components;
    param->initial_count = param->count ? (value->count + components - 1) / components : 0;
    uint32_t wanted = components * (param->count ? param->initial_count : 1);
    if (value->count != wanted)
        return fail(error, "the initialiser has %u component%s; expected %u", value->count,
                    value->count == 1 ? "" : "s", wanted);
    float *kept = param->count ? arena_take(pool, wanted, sizeof *kept) : param->initial;
    memcpy(kept, value->numbers, wanted * sizeof *kept);
    param->initial_array = param->count ? kept : NULL;
    return true;
}

/* To the ABI a matrix is an array of its columns. One with no initialiser is the identity. */
static void list_columns(veneer_param *param, glsl_constant *value) {
    uint32_t size = plugin_type_components(param->type);
    if (param->count == VENEER_NONE)
        return;
    param->count = (param->count ? param->count : 1) * size;
    if (value->count || param->count > LIMIT_ARRAY_ITEMS)
        return;
    value->count = param->count * size;
    for (uint32_t column = 0; column < param->count; column++)
        value->numbers[column * size + column % size] = 1;
}

/* From its name to the "," or ";" after it. */
static bool read_declarator(const glsl_file *file, token *at, const char *comment,
                            veneer_param *param, veneer_error *error) {
    token name = *at;
    if (name.kind != TOKEN_WORD)
        return glsl_expected(file, "the uniform's name", name, error);
    param->name = glsl_spelling(file, name);
    *at = token_next_code(name);
    if (!read_count(file, at, param, error))
        return false;
    glsl_constant value = {0};
    if (token_is(*at, "=")) {
        *at = token_next_code(*at);
        if (!glsl_evaluate(file, at, &value, error))
            return false;
    }
    if (param->flags & VENEER_PARAM_MATRIX)
        list_columns(param, &value);
    bool ended = token_is(*at, ",") || token_is(*at, ";");
    bool sound = (ended || fail(error, "expected ; after it")) &&
                 apply_comment(file->memory, comment, param, error) &&
                 (!value.count || keep_initial(file->memory, &value, param, error)) &&
                 (param->count != VENEER_NONE || fail(error, "the array needs a size"));
    for (uint32_t i = 0; !value.count && i < plugin_type_components(param->type); i++)
        param->initial[i] = fminf(fmaxf(0, param->minimum), param->maximum);
    return (sound && vet_param(param, error)) ||
           fail_within(error, "uniform \"%s\"", param->name) ||
           glsl_fail_at(file, name.start, error);
}

static const char *comment_of(const glsl_file *file, const glsl_item *item,
                              const char *header_end) {
    token comment = token_after(item->last);
    if (comment.kind != TOKEN_COMMENT || !token_on_line_of(comment, item->last))
        comment = item->comment;
    const char *end;
    return comment.kind && comment.start >= header_end ? glsl_comment_text(file, comment, &end)
                                                       : "";
}

static bool read_uniforms(const glsl_file *file, const glsl_item *item, const char *comment,
                          veneer_param *params, veneer_plugin *descriptor, veneer_error *error) {
    token at = token_next_code(item->first);
    if (is_precision(at))
        at = token_next_code(at);
    /* A block is refused when the shader is linked, as it is for a library. */
    if (token_is(token_next_code(at), "{"))
        return true;
    veneer_param typed = {0};
    if (!read_type(file, at, &typed, error))
        return false;
    at = token_next_code(at);
    if (!read_count(file, &at, &typed, error))
        return false;
    for (;; at = token_next_code(at)) {
        veneer_param param = typed;
        if (!read_declarator(file, &at, comment, &param, error))
            return false;
        if (descriptor->param_count == LIMIT_PARAMS)
            return fail(error, "the uniforms are over the limit of %d", LIMIT_PARAMS) ||
                   glsl_fail_at(file, at.start, error);
        /* The branches of an undecided #if may each declare it. */
        if (!plugin_param_named(descriptor, param.name))
            params[descriptor->param_count++] = param;
        if (token_is(at, ";"))
            return true;
    }
}

bool glsl_read_params(const glsl_file *file, const char *header_end, veneer_plugin *descriptor,
                      veneer_error *error) {
    veneer_param *params = arena_take(file->memory, LIMIT_PARAMS, sizeof *params);
    descriptor->params = params;
    for (size_t i = 0; i < file->items.count; i++) {
        const glsl_item *item = &file->items.items[i];
        if (token_is(item->first, "uniform") &&
            !read_uniforms(file, item, comment_of(file, item, header_end), params, descriptor,
                           error))
            return false;
    }
    return true;
}
