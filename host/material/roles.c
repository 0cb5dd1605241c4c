/* Completing a material from what a model or another material offers, by role. */
#include "material/values.h"

#include <math.h>
#include <string.h>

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

static bool is_projected(const veneer_param *param) {
    return (param->flags & (VENEER_PARAM_NO_UVS | VENEER_PARAM_CLAMP)) == VENEER_PARAM_NO_UVS;
}

/* A map that does not repeat, such as a baked one, fits only the UVs that it was made for, so it is
 * never projected. Any other map is, if the plugin has a parameter for that. */
static bool suits_map(const veneer_plugin *descriptor, const veneer_param *param,
                      const texture_desc *map) {
    bool needs_uvs = map->wrap[0] == WRAP_CLAMP && map->wrap[1] == WRAP_CLAMP;
    if (is_projected(param))
        return !needs_uvs;
    for (uint32_t i = 0; !needs_uvs && i < descriptor->param_count; i++)
        if (descriptor->params[i].role == param->role && is_projected(&descriptor->params[i]))
            return false;
    return true;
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
            !offered->is_set ||
            (param->type == VENEER_TEXTURE && !suits_map(descriptor, param, &offered->texture)))
            continue;
        values[i] = *offered;
        if (param->type == VENEER_TEXTURE)
            memcpy(values[i].numbers, material_initial_value(param).numbers, sizeof(float[4]));
        /* The plugin is promised its range, and the user did not type this value for it. */
        for (uint32_t c = 0;
             plugin_param_has_range(param) && c < plugin_type_components(param->type); c++)
            values[i].numbers[c] =
                fminf(fmaxf(values[i].numbers[c], param->minimum), param->maximum);
    }
    for (uint32_t i = 0; i < descriptor->param_count; i++)
        values[i].texture.cutout = state.alpha_mode == VENEER_ALPHA_MASK &&
                                   descriptor->params[i].role == VENEER_ROLE_BASE_COLOR_MAP;
    return state;
}
