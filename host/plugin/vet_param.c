#include "plugin/vet.h"

#include "base/limits.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

enum { MOST_CHOICES = 256 };

static bool vet_choices(const veneer_param *param, veneer_error *error) {
    uint32_t count = plugin_name_count(param->choices);
    if (param->type != VENEER_CHOICE)
        return !count || fail(error, "has `choices`, but its type is not VENEER_CHOICE");
    if (count == 0 || count > MOST_CHOICES)
        return fail(error, "expected 1 to %d `choices` and then NULL, found %u", MOST_CHOICES,
                    count);
    for (uint32_t i = 0; i < count; i++) {
        if (!param->choices[i][0])
            return fail(error, "choices[%u] is empty", i);
        for (uint32_t j = 0; j < i; j++)
            if (text_same_letters(param->choices[i], param->choices[j]))
                return fail(error, "the choice \"%s\" repeats \"%s\"", param->choices[i],
                            param->choices[j]);
    }
    if (param->initial[0] < 0 || param->initial[0] >= (float)count)
        return fail(error, "`initial` is %g, but the choices run from 0 to %u", param->initial[0],
                    count - 1);
    return true;
}

static bool is_whole_type(uint32_t type) {
    return type == VENEER_INT || type == VENEER_BOOL || type == VENEER_CHOICE;
}

static bool vet_initial(const veneer_param *param, float number, veneer_error *error) {
    if (!isfinite(number))
        return fail(error, "`initial` is not finite");
    if (is_whole_type(param->type) && (number != floorf(number) || fabsf(number) >= 0x1p31f))
        return fail(error, "`initial` is %g; expected a whole number that fits an int", number);
    if (param->type == VENEER_BOOL && number != 0 && number != 1)
        return fail(error, "`initial` is %g; expected 0 or 1", number);
    if (plugin_param_has_range(param) && plugin_type_components(param->type) &&
        !(param->flags & VENEER_PARAM_REQUIRED) &&
        (number < param->minimum || number > param->maximum))
        return fail(error, "`initial` is %g, outside its own range of %g to %g", number,
                    param->minimum, param->maximum);
    return true;
}

static bool vet_numbers(const veneer_param *param, veneer_error *error) {
    if (!(param->minimum <= param->maximum))
        return fail(error,
                    "`minimum`, %g, is not below `maximum`, %g; for one side only, set the other "
                    "to VENEER_UNBOUNDED",
                    param->minimum, param->maximum);
    bool listed = param->count && param->initial_array;
    uint32_t components = param->type == VENEER_TEXTURE ? 4 : plugin_type_components(param->type);
    uint32_t items = !listed ? 1 : param->initial_count ? param->initial_count : param->count;
    for (uint32_t i = 0; i < components * items; i++)
        if (!vet_initial(param, listed ? param->initial_array[i] : param->initial[i], error))
            return false;
    return true;
}

static bool vet_array(const veneer_param *param, veneer_error *error) {
    if (param->count > LIMIT_ARRAY_ITEMS)
        return fail(error, "%u items are over the limit of %d", param->count, LIMIT_ARRAY_ITEMS);
    if (param->initial_count > param->count)
        return fail(error, "its default has %u items, and it holds %u", param->initial_count,
                    param->count);
    if (param->count && (!plugin_type_components(param->type) || param->type == VENEER_CHOICE))
        return fail(error, "a %s cannot be an array%s", plugin_type_name(param->type),
                    param->type == VENEER_TEXTURE ? "; use a sampler2DArray" : "");
    uint32_t size = plugin_type_components(param->type);
    if (param->flags & VENEER_PARAM_MATRIX &&
        (param->type < VENEER_VEC2 || param->type > VENEER_VEC4 || !param->count))
        return fail(error, "a matrix needs the type vec2, vec3 or vec4, and a `count` of columns");
    if (param->flags & VENEER_PARAM_MATRIX && (param->count % size || param->initial_count % size))
        return fail(error, "expected matrices of %u columns, found %u columns", size,
                    param->count % size ? param->count : param->initial_count);
    return !param->count || !param->role || fail(error, "an array cannot have a role");
}

static bool vet_role(const veneer_param *param, veneer_error *error) {
    if (param->role == VENEER_ROLE_NONE)
        return true;
    const role_shape *role = role_shape_of(param->role);
    if (param->type != role->type && !(param->type == VENEER_VEC3 && role->type == VENEER_COLOR))
        return fail(error, "the role %s needs the type %s, found %s", role->name,
                    plugin_type_name(role->type), plugin_type_name(param->type));
    if (param->sampler)
        return fail(error, "the role %s needs a Texture, found a %s", role->name,
                    plugin_sampler_name(param->sampler));
    if (param->content != role->content && param->content != VENEER_CONTENT_DATA)
        return fail(error, "the role %s needs the `content` %s, found %s", role->name,
                    plugin_content_name(role->content), plugin_content_name(param->content));
    return true;
}

static bool vet_define(const veneer_param *param, veneer_error *error) {
    if (!param->define)
        return true;
    if (!is_whole_type(param->type) && !param->count)
        return fail(error, "only an array, an int, a bool or a choice can have a `define`");
    /* The shader library takes its settings from macros of this prefix. */
    if (strncmp(param->define, "VN_", 3) == 0 && text_is_identifier(param->define))
        return true;
    return vet_glsl_name(param->define, error) ||
           fail_within(error, "define \"%s\"", param->define);
}

bool vet_param(const veneer_param *param, veneer_error *error) {
    if (param->type > VENEER_COLOR_ALPHA)
        return fail(error, "unknown type %u; it may need a newer Veneer", param->type);
    if (param->content > VENEER_CONTENT_OBJECT_NORMALS)
        return fail(error, "unknown content %u; it may need a newer Veneer", param->content);
    if (param->sampler > VENEER_SAMPLER_ARRAY)
        return fail(error, "unknown sampler %u; it may need a newer Veneer", param->sampler);
    if (param->type != VENEER_TEXTURE &&
        (param->content || param->sampler || param->flags & VENEER_PARAM_LOOKUP))
        return fail(error, "has a texture's settings, but its type is not VENEER_TEXTURE");
    bool reaches_glsl = param->type != VENEER_TEXT;
    if ((reaches_glsl || !text_is_identifier(param->name)) && !vet_glsl_name(param->name, error))
        return false;
    return vet_array(param, error) && vet_numbers(param, error) && vet_choices(param, error) &&
           vet_role(param, error) && vet_define(param, error);
}
