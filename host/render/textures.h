/* Texture assets on the GPU, and the samplers that read them. */
#pragma once

#include "gpu/texture.h"
#include "world/material_instance.h"

typedef struct uploaded_textures {
    gpu_texture main;
    /* A normal map's spread, or an environment's sharp background, where there is one. */
    gpu_texture second;
} uploaded_textures;

/* These upload the assets that are not yet on the GPU, set their `on_gpu` to an uploaded_textures,
 * and free the texels in memory. */
bool textures_upload_maps(const material_instance *material, gpu_staging *staging,
                          veneer_error *error);
bool textures_upload_environment(asset *held, veneer_error *error);

/* For RGBA pixels of a type. */
gpu_format textures_format(image_type type, bool srgb);

/* Zero is empty. */
typedef struct sampler_cache {
    table by_options;
    ARRAY(gpu_sampler) list;
} sampler_cache;

gpu_sampler samplers_get(sampler_cache *cache, const texture_desc *options);
/* The same, with the parameter's own default wrap. */
gpu_sampler samplers_for_param(sampler_cache *cache, const veneer_param *param,
                               texture_desc options);
/* For reading single texels, of any format. */
gpu_sampler samplers_exact(sampler_cache *cache);
void samplers_destroy(sampler_cache *cache);
