/* Textures for any of a plugin's samplers, which can be written again. */
#pragma once

#include "gpu/texture.h"

typedef struct gpu_slices_desc {
    const char *label;
    uint32_t sampler; /* VENEER_SAMPLER_*, but not none */
    gpu_format format;
    int width, height, depth;
    int channels; /* of `texels`, which may have fewer than the format */
    bool mips;    /* they are made from the texels */
    const void *texels;
} gpu_slices_desc;

/* Makes the texture if it is none; otherwise it must have been made with this shape. */
bool gpu_slices_write(const gpu_slices_desc *desc, gpu_texture *texture, veneer_error *error);
