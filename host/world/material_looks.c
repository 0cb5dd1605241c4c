#include "world/material_looks.h"

#include "asset/texture.h"
#include "base/color.h"

#include <cglm/vec3.h>

typedef struct parameters {
    const veneer_material *material;
    asset *const *textures;
} parameters;

/* The number of the parameter that has a role, or VENEER_NONE. */
static uint32_t find_param(const parameters *self, uint32_t role) {
    const veneer_plugin *descriptor = &self->material->owner->descriptor;
    for (uint32_t i = 0; i < descriptor->param_count; i++)
        if (descriptor->params[i].role == role)
            return i;
    return VENEER_NONE;
}

/* Its numbers, or the mean of its texture as a linear colour. NULL if there is neither. */
static const float *find_role(const parameters *self, uint32_t role) {
    uint32_t i = find_param(self, role);
    if (i == VENEER_NONE)
        return NULL;
    const veneer_param *param = &self->material->owner->descriptor.params[i];
    if (param->type != VENEER_TEXTURE)
        return self->material->values[i].numbers;
    const texture_asset *loaded =
        self->textures[i] && !param->sampler ? self->textures[i]->data : NULL;
    return loaded && loaded->applies ? loaded->mean : NULL;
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

/* A number times one channel of its map. A map that is given alone is meant as it is. */
static float mapped_number(const parameters *self, uint32_t role, uint32_t map_role, int channel) {
    const float *map = find_role(self, map_role);
    uint32_t factor = find_param(self, role);
    if (!map)
        return number_of(self, role);
    bool has_factor = factor != VENEER_NONE && self->material->values[factor].is_set;
    return srgb_from_linear(map[channel]) * (has_factor ? number_of(self, role) : 1);
}

#define MAPPED_NUMBER(self, ROLE, channel)                                                         \
    mapped_number(self, VENEER_ROLE_##ROLE, VENEER_ROLE_##ROLE##_MAP, channel)

/* A plugin that asks for reflections and has no roughness parameter is taken to be a mirror. */
static void find_gloss(const parameters *self, material_looks *looks) {
    looks->roughness = MAPPED_NUMBER(self, ROUGHNESS, 1);
    if (number_of(self, VENEER_ROLE_CLEARCOAT) > 0)
        looks->roughness =
            fminf(looks->roughness, number_of(self, VENEER_ROLE_CLEARCOAT_ROUGHNESS));
    looks->metallic = find_role(self, VENEER_ROLE_ROUGHNESS) ? MAPPED_NUMBER(self, METALLIC, 2) : 1;
}

static material_interior find_interior(const parameters *self) {
    float ior = find_role(self, VENEER_ROLE_IOR) ? number_of(self, VENEER_ROLE_IOR) : 1.5f;
    if (!(MAPPED_NUMBER(self, THICKNESS, 1) > 0) || ior == 0)
        return (material_interior){0};
    material_interior interior = {.ior = fmaxf(ior, 1),
                                  .dispersion = number_of(self, VENEER_ROLE_DISPERSION),
                                  .roughness = MAPPED_NUMBER(self, ROUGHNESS, 1)};
    const float *left = find_role(self, VENEER_ROLE_ATTENUATION_COLOR);
    float distance = number_of(self, VENEER_ROLE_ATTENUATION_DISTANCE);
    for (int i = 0; left && distance > 0 && i < 3; i++)
        interior.extinction[i] = -logf(glm_clamp(left[i], 1e-20f, 1)) / distance;
    return interior;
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
        find_gloss(&self, &looks);
    if (passes->surface && passes->surface->reads_scene &&
        !material_pass_stands_in(passes->surface))
        looks.interior = find_interior(&self);
    return looks;
}
