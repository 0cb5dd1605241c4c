/* Textures and samplers. */
#pragma once

#include "base/descs.h"
#include "gpu/staging.h"

/* Pixel data is passed in the format itself, except that half-float formats take 32-bit floats. */
typedef enum gpu_format {
    GPU_NO_FORMAT,
    GPU_RGBA8,
    GPU_SRGBA8,
    GPU_RGBA16,
    GPU_RGBA16F,
    GPU_RGBA32F,
    GPU_R8,
    GPU_R32UI,
    GPU_RGB9E5, /* given as packed 32-bit words */
    GPU_RGBA32I,
    /* For targets only. */
    GPU_RGBA32UI,
    GPU_DEPTH16,
    GPU_DEPTH24,
    GPU_DEPTH32,
    GPU_DEPTH32F,
    GPU_DEPTH24_STENCIL,
    GPU_DEPTH32F_STENCIL
} gpu_format;

enum { GPU_MOST_LEVELS = 15 };

typedef struct gpu_texture_desc {
    const char *label;
    gpu_format format;
    int width, height;
    bool cube;       /* a level is then six faces in GL's order, filtered across their edges */
    int layer_count; /* above zero makes it an array, which gpu_texture_fill_layer fills */
    int level_count; /* zero means 1 */
    const void *levels[GPU_MOST_LEVELS]; /* tightly packed, the first row at t = 0 */
    gpu_staging *staging;                /* or NULL; large flat levels go through it */
} gpu_texture_desc;

/* OpenGL object names. Zero means no object, which the destructors accept. */
typedef struct gpu_texture {
    unsigned name;
} gpu_texture;
typedef struct gpu_sampler {
    unsigned name;
} gpu_sampler;

/* GL's names for a format, for the rest of gpu/. */
typedef struct gpu_format_names {
    unsigned internal, layout, type;
    size_t given_bytes; /* for a texel */
} gpu_format_names;
gpu_format_names gpu_format_info(gpu_format format);

bool gpu_texture_create(const gpu_texture_desc *desc, gpu_texture *texture, veneer_error *error);
/* Fills a rectangle of one layer, at each level that `desc` has. `x` and `y` are of the top level.
 */
void gpu_texture_fill_layer(gpu_texture texture, int x, int y, int layer,
                            const gpu_texture_desc *desc);
/* For texelFetch from a samplerBuffer. */
gpu_texture gpu_texture_of_buffer(const gpu_buffer *buffer, gpu_format format);
void gpu_texture_destroy(gpu_texture *texture);

/* Reads only the wrap, filter and anisotropy options. */
gpu_sampler gpu_sampler_create(const texture_desc *options);
void gpu_sampler_destroy(gpu_sampler *sampler);

void gpu_texture_bind(int unit, gpu_texture texture, gpu_sampler sampler);
