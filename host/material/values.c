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
    return fail(error, "expected %s, found %s", wanted,
                given->kind == VALUE_TEXTURE ? "an object"
                : given->numbers[0] != 0     ? "true"
                                             : "false");
}

static bool has_range(const veneer_param *param) {
    return param->minimum != 0 || param->maximum != 0;
}

static bool check_range(const veneer_param *param, float number, veneer_error *error) {
    if (!isfinite(number))
        return fail(error, "expected a finite number, found %g", number);
    if (param->type == VENEER_COLOR && !has_range(param) && number < 0)
        return fail(error, "expected at least 0, found %g", number);
    if (!has_range(param) || (number >= param->minimum && number <= param->maximum))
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
    bool is_color = param->type == VENEER_COLOR;
    float first = given->numbers[0];
    if (param->type == VENEER_BOOL) {
        bool as_number = given->kind == VALUE_NUMBERS && given->count == 1;
        value->numbers[0] = first;
        return given->kind == VALUE_BOOL || (as_number && (first == 0 || first == 1)) ||
               wrong_kind(param, given, error);
    }
    if (is_color && given->kind == VALUE_TEXT)
        return scene_hex_color(given->text, value->numbers) || wrong_kind(param, given, error);
    if (given->kind != VALUE_NUMBERS ||
        (given->count != components && !(is_color && given->count == 1)) ||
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
    if (value->texture.directx_green && param->content != VENEER_CONTENT_TANGENT_NORMALS)
        return fail(error, "\"green\" is only for tangent-space normal maps%s",
                    param->content == VENEER_CONTENT_OBJECT_NORMALS
                        ? "; an object-space map's directions are given by its axes"
                        : "");
    return true;
}

bool material_check_value(const scene_graph *graph, arena *pool, const veneer_param *param,
                          const scene_value *given, material_value *value, veneer_error *error) {
    *value = material_initial_value(param);
    value->is_null = given->kind == VALUE_NULL;
    value->is_set = !value->is_null;
    if (value->is_null)
        return true;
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
        if (index != VENEER_NONE && each->count > 1 &&
            each->count > plugin_type_components(params[index].type))
            scene_suspect_decimal_comma(graph, each->place, &error);
        scene_locate(graph, each->place, &error);
        if (!faults_add(errors, &error))
            break;
    }
    return errors->count == earlier ? values : NULL;
}

void material_offer_model(material_offer *offer, const model_material *stated) {
    *offer = (material_offer){0};
    if (!stated)
        return;
    for (size_t role = 0; role < ROLE_COUNT; role++) {
        material_value *value = &offer->by_role[role];
        value->is_set = stated->roles[role].stated;
        value->text = "";
        value->texture = stated->roles[role].texture;
        memcpy(value->numbers, stated->roles[role].numbers, sizeof value->numbers);
    }
    /* Every glTF material says "opaque" and "one-sided" unless its author chose otherwise, which is
     * no reason to overrule a plugin that needs blending or both sides. */
    offer->state = stated->state;
    offer->state.has_double_sided &= stated->state.double_sided;
    offer->state.has_alpha_mode &= stated->state.alpha_mode != VENEER_ALPHA_OPAQUE;
}

static void overlay_state(render_state *state, const render_state *over) {
    if (over->has_double_sided)
        state->double_sided = over->double_sided;
    if (over->has_alpha_mode)
        state->alpha_mode = over->alpha_mode;
    if (over->has_alpha_cutoff)
        state->alpha_cutoff = over->alpha_cutoff;
    state->has_double_sided |= over->has_double_sided;
    state->has_alpha_mode |= over->has_alpha_mode;
    state->has_alpha_cutoff |= over->has_alpha_cutoff;
}

static uint32_t role_of(const veneer_param *param) {
    return param->role < ROLE_COUNT ? param->role : VENEER_ROLE_NONE;
}

/* The material's own state. One that sets an opacity or a cutoff means it to show. */
static render_state state_of(const plugin *owner, const scene_material *given,
                             const material_value *values) {
    render_state state = {.has_alpha_mode = given->state.has_alpha_cutoff,
                          .alpha_mode = VENEER_ALPHA_MASK};
    for (uint32_t i = 0; !state.has_alpha_mode && i < owner->descriptor.param_count; i++) {
        uint32_t role = role_of(&owner->descriptor.params[i]);
        if (values[i].is_set && (role == VENEER_ROLE_OPACITY_MAP ||
                                 (role == VENEER_ROLE_OPACITY && values[i].numbers[0] < 1)))
            state = (render_state){.has_alpha_mode = true, .alpha_mode = VENEER_ALPHA_BLEND};
    }
    overlay_state(&state, &given->state);
    return state;
}

void material_offer_scene(material_offer *offer, const plugin *owner, const scene_material *given,
                          const material_value *values) {
    for (uint32_t i = 0; i < owner->descriptor.param_count; i++)
        if (values[i].is_set || values[i].is_null)
            offer->by_role[role_of(&owner->descriptor.params[i])] = values[i];
    render_state own = state_of(owner, given, values);
    overlay_state(&offer->state, &own);
}

render_state material_complete(const plugin *owner, const scene_material *given,
                               const material_offer *offer, material_value *values) {
    const veneer_plugin *descriptor = &owner->descriptor;
    render_state state = {
        .double_sided = descriptor->double_sided != 0,
        .alpha_mode = descriptor->alpha_mode,
        .alpha_cutoff = descriptor->alpha_cutoff != 0 ? descriptor->alpha_cutoff : 0.5f,
    };
    render_state own = state_of(owner, given, values);
    overlay_state(&state, &offer->state);
    overlay_state(&state, &own);

    for (uint32_t i = 0; i < descriptor->param_count; i++) {
        const veneer_param *param = &descriptor->params[i];
        const material_value *offered = &offer->by_role[role_of(param)];
        if (values[i].is_set || values[i].is_null || role_of(param) == VENEER_ROLE_NONE ||
            !offered->is_set)
            continue;
        values[i] = *offered;
        if (param->type == VENEER_TEXTURE)
            memcpy(values[i].numbers, material_initial_value(param).numbers, sizeof(float[4]));
        /* The plugin is promised its range, and the user did not type this value for it. */
        for (uint32_t c = 0; has_range(param) && c < plugin_type_components(param->type); c++)
            values[i].numbers[c] =
                fminf(fmaxf(values[i].numbers[c], param->minimum), param->maximum);
    }
    return state;
}

void material_format_value(const veneer_param *param, const material_value *value, char *buffer,
                           size_t size) {
    text made = {0};
    if (param->type == VENEER_TEXTURE)
        text_add(&made, "%s", value->is_set ? path_name(value->texture.file) : "none");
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
