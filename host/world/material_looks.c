#include "world/material_looks.h"

#include "asset/texture.h"
#include "base/color.h"

#include <cglm/vec3.h>

typedef struct parameters {
    const veneer_material *material;
    asset *const *textures;
} parameters;

/* The numbers of the parameter that has a role, or the mean of its texture as a linear colour. NULL
 * if there is neither. */
static const float *find_role(const parameters *self, uint32_t role) {
    const veneer_plugin *descriptor = &self->material->owner->descriptor;
    for (uint32_t i = 0; i < descriptor->param_count; i++) {
        const veneer_param *param = &descriptor->params[i];
        if (param->role != role)
            continue;
        if (param->type != VENEER_TEXTURE)
            return self->material->values[i].numbers;
        const texture_asset *loaded =
            self->textures[i] && !param->sampler ? self->textures[i]->data : NULL;
        return loaded && loaded->applies ? loaded->mean : NULL;
    }
    return NULL;
}

static float number_of(const parameters *self, uint32_t role) {
    const float *found = find_role(self, role);
    return found ? *found : 0;
}

/* A colour times its map. It is `otherwise` if the plugin has neither. */
static void find_color(const parameters *self, uint32_t role, uint32_t map_role, float otherwise,
                       float color[3]) {
    const float *factor = find_role(self, role), *map = find_role(self, map_role);
    for (int i = 0; i < 3; i++)
        color[i] = factor || map ? (factor ? factor[i] : 1) * (map ? map[i] : 1) : otherwise;
}

/* A plugin that asks for reflections and has no roughness parameter is taken to be a mirror. */
static float find_roughness(const parameters *self) {
    const float *map = find_role(self, VENEER_ROLE_ROUGHNESS_MAP);
    float roughness = number_of(self, VENEER_ROLE_ROUGHNESS) * (map ? srgb_from_linear(map[1]) : 1);
    bool has_coat = number_of(self, VENEER_ROLE_CLEARCOAT) > 0;
    return has_coat ? fminf(roughness, number_of(self, VENEER_ROLE_CLEARCOAT_ROUGHNESS))
                    : roughness;
}

material_looks material_looks_guess(const veneer_material *material, asset *const *textures,
                                    const material_passes *passes) {
    const parameters self = {material, textures};
    material_looks looks = {.roughness = INFINITY};
    bool is_unlit = number_of(&self, VENEER_ROLE_UNLIT) != 0;
    find_color(&self, VENEER_ROLE_BASE_COLOR, VENEER_ROLE_BASE_COLOR_MAP, 0.5f,
               is_unlit ? looks.emission : looks.albedo);
    if (is_unlit)
        return looks;
    /* What passes through does not bounce. */
    glm_vec3_scale(looks.albedo, 1 - glm_clamp_zo(number_of(&self, VENEER_ROLE_TRANSMISSION)),
                   looks.albedo);
    find_color(&self, VENEER_ROLE_EMISSIVE, VENEER_ROLE_EMISSIVE_MAP, 0, looks.emission);
    if (passes->surface && passes->surface->traits & SHADER_REFLECTS)
        looks.roughness = find_roughness(&self);
    return looks;
}
