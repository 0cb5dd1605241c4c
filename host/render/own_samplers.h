/* Feeding the samplers that a plugin's shaders declare themselves: from a parameter's files, or
 * from the texels that a callback gave. */
#pragma once

#include "render/textures.h"
#include "shader/variants.h"
#include "world/material_instance.h"

/* One material's. Zero is empty. */
typedef struct own_samplers {
    struct own_sampler *all; /* for each parameter, and then each of the plugin's `uniforms` */
    size_t count;
    sampler_cache *cache;
} own_samplers;

/* Uploads the parameters' textures. Free the result either way. */
bool own_samplers_make(own_samplers *self, const material_instance *material, sampler_cache *cache,
                       veneer_error *error);
void own_samplers_free(own_samplers *self);

/* Uploads what the callbacks changed, and binds what the current program reads to the units from
 * `first_unit`. */
bool own_samplers_use(const own_samplers *self, const material_instance *material,
                      const variant *program, int first_unit, veneer_error *error);
