#include "material/values.h"

#include "base/file.h"
#include "base/limits.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

uint32_t material_find_param(const plugin *owner, const char *name, veneer_error *error) {
    const char *names[LIMIT_PARAMS];
    for (uint32_t i = 0; i < owner->descriptor.param_count; i++) {
        names[i] = owner->descriptor.params[i].name;
        if (text_same_letters(names[i], name))
            return i;
    }
    char hint[512];
    fail(error, "unknown parameter of plugin \"%s\"; %s", owner->name,
         text_suggest(hint, name, names, owner->descriptor.param_count));
    return VENEER_NONE;
}

static bool wrong_kind(const veneer_param *param, const scene_value *given, veneer_error *error) {
    static const char *const expected[] = {
        [VENEER_FLOAT] = "a number",
        [VENEER_INT] = "a whole number",
        [VENEER_BOOL] = "true or false",
        [VENEER_VEC2] = "2 numbers",
        [VENEER_VEC3] = "3 numbers",
        [VENEER_VEC4] = "4 numbers",
        [VENEER_COLOR] = "a colour (3 numbers, one for a grey, or \"#rrggbb\")",
        [VENEER_COLOR_ALPHA] = "a colour (3 or 4 numbers, one for a grey, or \"#rrggbbaa\")",
        [VENEER_TEXTURE] = "a texture (a file's name, or an object with \"file\")",
        [VENEER_CHOICE] = "a name in quotes",
        [VENEER_TEXT] = "text in quotes",
    };
    const char *wanted = expected[param->type];
    if (given->kind == VALUE_TEXT)
        return fail(error, "expected %s, found the text \"%s\"", wanted, given->text);
    if (given->kind == VALUE_NUMBERS && given->count == 1)
        return fail(error, "expected %s, found %g", wanted, given->numbers[0]);
    if (given->kind == VALUE_NUMBERS)
        return fail(error, "expected %s, found %zu numbers", wanted, given->count);
    if (given->kind == VALUE_LIST || given->kind == VALUE_NULL)
        return fail(error, "expected %s, found %s", wanted,
                    given->kind == VALUE_LIST ? "a list" : "null");
    return fail(error, "expected %s, found %s", wanted,
                given->kind == VALUE_TEXTURE ? "an object"
                : given->numbers[0] != 0     ? "true"
                                             : "false");
}

static bool is_color(const veneer_param *param) {
    return param->type == VENEER_COLOR || param->type == VENEER_COLOR_ALPHA;
}

static bool read_hex(const veneer_param *param, const char *typed, float numbers[4]) {
    char rgb[8];
    if (param->type != VENEER_COLOR_ALPHA || strlen(typed) != 9 ||
        strspn(typed + 7, "0123456789abcdefABCDEF") != 2)
        return scene_hex_color(typed, numbers);
    numbers[3] = (float)strtoul(typed + 7, NULL, 16) / 255;
    text_format(rgb, sizeof rgb, "%.7s", typed);
    return scene_hex_color(rgb, numbers);
}

static bool check_range(const veneer_param *param, float number, veneer_error *error) {
    if (!isfinite(number))
        return fail(error, "expected a finite number, found %g", number);
    if (is_color(param) && !plugin_param_has_range(param) && number < 0)
        return fail(error, "expected at least 0, found %g", number);
    if (!plugin_param_has_range(param) || (number >= param->minimum && number <= param->maximum))
        return true;
    if (param->maximum >= VENEER_UNBOUNDED)
        return fail(error, "expected at least %g, found %g", param->minimum, number);
    if (param->minimum <= -VENEER_UNBOUNDED)
        return fail(error, "expected at most %g, found %g", param->maximum, number);
    return fail(error, "expected %g to %g, found %g", param->minimum, param->maximum, number);
}

static bool check_numbers(const veneer_param *param, const scene_value *given,
                          material_value *value, veneer_error *error) {
    uint32_t components = plugin_type_components(param->type);
    float first = given->numbers[0];
    if (param->type == VENEER_BOOL) {
        bool as_number = given->kind == VALUE_NUMBERS && given->count == 1;
        value->numbers[0] = first;
        return given->kind == VALUE_BOOL || (as_number && (first == 0 || first == 1)) ||
               wrong_kind(param, given, error);
    }
    if (param->type == VENEER_COLOR_ALPHA) {
        value->numbers[3] = 1;
        components = given->count == 4 ? 4 : 3;
    }
    if (is_color(param) && given->kind == VALUE_TEXT)
        return read_hex(param, given->text, value->numbers) || wrong_kind(param, given, error);
    if (given->kind != VALUE_NUMBERS ||
        (given->count != components && !(is_color(param) && given->count == 1)) ||
        (param->type == VENEER_INT && first != floorf(first)))
        return wrong_kind(param, given, error);
    for (uint32_t i = 0; i < components; i++) {
        value->numbers[i] = given->numbers[given->count == 1 ? 0 : i];
        if (!check_range(param, value->numbers[i], error))
            return false;
    }
    return true;
}

static bool check_choice(const veneer_param *param, const char *typed, material_value *value,
                         veneer_error *error) {
    size_t count = 0;
    for (; param->choices[count]; count++) {
        if (text_same_letters(param->choices[count], typed)) {
            value->numbers[0] = (float)count;
            value->text = param->choices[count];
            return true;
        }
    }
    char hint[512];
    return fail(error, "unknown choice \"%s\"; %s", typed,
                text_suggest(hint, typed, param->choices, count));
}

static bool check_texture(const scene_graph *graph, arena *pool, const veneer_param *param,
                          const scene_value *given, material_value *value, veneer_error *error) {
    float color[3];
    if (given->kind == VALUE_TEXTURE)
        value->texture = given->texture;
    else if (given->kind == VALUE_TEXT && *given->text && !scene_hex_color(given->text, color))
        value->texture = (texture_desc){.file = scene_path(graph, pool, given->text)};
    else
        return wrong_kind(param, given, error);
    if (param->sampler && (value->texture.transformed || value->texture.uv_set))
        return fail(
            error,
            "the shader places a %s itself, so it takes no repeat, offset, rotation or uv_set",
            plugin_sampler_name(param->sampler));
    if (value->texture.directx_green && param->content != VENEER_CONTENT_TANGENT_NORMALS)
        return fail(error, "\"green\" is only for tangent-space normal maps%s",
                    param->content == VENEER_CONTENT_OBJECT_NORMALS
                        ? "; an object-space map's directions are given by its axes"
                        : "");
    return true;
}

static bool is_whole_matrices(const veneer_param *param, const scene_value *given) {
    size_t size = plugin_type_components(param->type);
    size_t numbers = given->kind == VALUE_LIST      ? given->count * size
                     : given->kind == VALUE_NUMBERS ? given->count
                                                    : 0;
    return numbers && numbers % (size * size) == 0 && numbers <= param->count * size;
}

/* Items may also be run together as plain numbers, and a lone one needs no list. */
static bool check_array(arena *pool, const veneer_param *param, const scene_value *given,
                        material_value *value, veneer_error *error) {
    size_t components = plugin_type_components(param->type);
    bool flat = given->kind == VALUE_NUMBERS;
    size_t count = flat ? given->count / components : given->kind == VALUE_LIST ? given->count : 1;
    if (param->flags & VENEER_PARAM_MATRIX && !is_whole_matrices(param, given))
        return fail(error,
                    "expected a %s: %zu columns of %zu numbers, or %zu numbers column by column",
                    plugin_param_type_name(param), components, components, components * components);
    if (flat && given->count % components)
        return fail(error, "expected a list of items of %zu numbers, found %zu numbers", components,
                    given->count);
    if (count > param->count)
        return fail(error, "expected at most %u items, found %zu", param->count, count);
    float *numbers = arena_take(pool, param->count * components, sizeof *numbers);
    for (size_t i = 0; i < count; i++) {
        scene_value item = given->kind == VALUE_LIST ? given->items[i] : *given;
        item.count = flat ? components : item.count;
        for (size_t c = 0, at = i * components; flat && c < components; c++, at++)
            item.numbers[c] = given->items ? given->items[at].numbers[0] : given->numbers[at];
        if (!check_numbers(param, &item, value, error))
            return fail_within(error, "item %zu", i);
        memcpy(numbers + i * components, value->numbers, components * sizeof *numbers);
    }
    memcpy(value->numbers, numbers, components * sizeof *numbers);
    value->array = numbers;
    value->item_count = (uint32_t)count;
    return true;
}

/* The first image's options are the texture's. */
static bool check_slices(const scene_graph *graph, arena *pool, const veneer_param *param,
                         const scene_value *given, material_value *value, veneer_error *error) {
    if (param->sampler == VENEER_SAMPLER_CUBE && given->count != 6)
        return fail(error, "expected the 6 faces of a cube, found %zu", given->count);
    texture_desc *slices = arena_take(pool, given->count, sizeof *slices);
    for (size_t i = given->count; i-- > 0;) {
        if (!check_texture(graph, pool, param, &given->items[i], value, error))
            return fail_within(error, "item %zu", i);
        slices[i] = value->texture;
    }
    value->slices = slices;
    value->item_count = (uint32_t)given->count;
    return true;
}

bool material_check_value(const scene_graph *graph, arena *pool, const veneer_param *param,
                          const scene_value *given, material_value *value, veneer_error *error) {
    *value = material_initial_value(param);
    value->is_null = given->kind == VALUE_NULL;
    value->is_set = !value->is_null;
    if (value->is_null)
        return true;
    if (param->count)
        return check_array(pool, param, given, value, error);
    if (param->sampler > VENEER_SAMPLER_2D && given->kind == VALUE_LIST)
        return check_slices(graph, pool, param, given, value, error);
    if (param->type == VENEER_TEXTURE)
        return check_texture(graph, pool, param, given, value, error);
    if (param->type != VENEER_CHOICE && param->type != VENEER_TEXT)
        return check_numbers(param, given, value, error);
    if (given->kind != VALUE_TEXT)
        return wrong_kind(param, given, error);
    value->text = given->text;
    return param->type == VENEER_TEXT || check_choice(param, given->text, value, error);
}

material_value *material_check_values(const scene_graph *graph, arena *pool, const plugin *owner,
                                      const scene_material *given, faults *errors) {
    const veneer_param *params = owner->descriptor.params;
    material_value *values = arena_take(pool, owner->descriptor.param_count, sizeof *values);
    for (uint32_t i = 0; i < owner->descriptor.param_count; i++)
        values[i] = material_initial_value(&params[i]);
    size_t earlier = errors->count;
    for (size_t i = 0; i < given->value_count; i++) {
        const scene_value *each = &given->values[i];
        veneer_error error;
        uint32_t index = material_find_param(owner, each->name, &error);
        if (index != VENEER_NONE &&
            material_check_value(graph, pool, &params[index], each, &values[index], &error)) {
            values[index].in_scene = true;
            values[index].place = each->place;
            continue;
        }
        if (index != VENEER_NONE && each->kind == VALUE_NUMBERS && !params[index].count &&
            each->count > 1 && each->count > plugin_type_components(params[index].type))
            scene_suspect_decimal_comma(graph, each->place, &error);
        scene_locate(graph, each->place, &error);
        if (!faults_add(errors, &error))
            break;
    }
    return errors->count == earlier ? values : NULL;
}

void material_format_value(const veneer_param *param, const material_value *value, char *buffer,
                           size_t size) {
    text made = {0};
    if (param->type == VENEER_TEXTURE)
        text_add(&made, "%s", value->is_set ? path_name(value->texture.file) : "none");
    else if (param->flags & VENEER_PARAM_MATRIX)
        text_add(&made, "%s", plugin_param_type_name(param));
    else if (param->count)
        text_add(&made, "%u item%s", value->item_count, value->item_count == 1 ? "" : "s");
    else if (param->type == VENEER_CHOICE || param->type == VENEER_TEXT)
        text_add(&made, "%s", value->text);
    else if (param->type == VENEER_BOOL)
        text_add(&made, "%s", value->numbers[0] != 0 ? "true" : "false");
    else
        for (uint32_t i = 0; i < plugin_type_components(param->type); i++)
            text_add(&made, "%s%.4g", i ? ", " : "", value->numbers[i]);
    text_format(buffer, size, "%s", text_string(&made));
    text_free(&made);
}
