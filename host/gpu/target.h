/* Off-screen framebuffers. */
#pragma once

#include "gpu/texture.h"

typedef struct gpu_target_desc {
    int width, height;
    int samples; /* one of gpu_nearest_samples */
    gpu_format format;
    bool depth;
} gpu_target_desc;

/* Zero is none. */
typedef struct gpu_target {
    gpu_target_desc desc;
    unsigned framebuffer, depth;
    gpu_texture color;
} gpu_target;

/* The count that the driver has which is nearest to `wanted`, upward if there is one. */
int gpu_nearest_samples(int wanted);

/* Makes the target match the description, unless it does already. */
bool gpu_target_ensure(gpu_target *target, const gpu_target_desc *desc, veneer_error *error);
void gpu_target_destroy(gpu_target *target);

/* Draws into it from now on. An sRGB target takes and blends linear values. */
void gpu_target_bind(const gpu_target *target);
/* The bound target, to a linear colour and the farthest depth. */
void gpu_target_clear(const gpu_target *target, const float color[4]);
/* Averages samples, in linear light, into a target of the same size and format. */
void gpu_target_resolve(const gpu_target *samples, const gpu_target *pixels);

/* These take a target of one sample, and pass its stored values on unchanged. */
void gpu_target_copy(const gpu_target *target, unsigned framebuffer);
/* RGBA of the format's 8 or 16 bits; `rectangle` is x, y, width, height from the lower left. */
void gpu_target_read(const gpu_target *target, const int rectangle[4], void *pixels);

/* Draws encoded values into a rectangle of someone else's framebuffer from now on. */
void gpu_framebuffer_bind(unsigned framebuffer, const int rectangle[4]);
