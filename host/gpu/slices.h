/* 2D, 3D, cube and array textures for a plugin's own samplers. Their texels can be replaced. */
#pragma once

#include "gpu/texture.h"

typedef struct gpu_slices_desc {
    const char *label;
    uint32_t sampler; /* VENEER_SAMPLER_*, but not none */
    gpu_format format;
    int width, height, depth;
    int channels; /* of `texels`, which may have fewer than the format */
    bool mips;    /* generate mip levels from the texels */
    const void *texels;
} gpu_slices_desc;

/* Uploads the texels. Creates the texture if its name is zero; otherwise the texture must already
 * have this size and format. */
bool gpu_slices_write(const gpu_slices_desc *desc, gpu_texture *texture, veneer_error *error);
