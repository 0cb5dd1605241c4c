/* Off-screen framebuffers. */
#pragma once

#include "gpu/state.h"
#include "gpu/texture.h"

typedef struct gpu_target_desc {
    int width, height;
    int samples;                     /* one of gpu_nearest_samples; zero means 1 */
    gpu_format format, depth_format; /* each may be GPU_NO_FORMAT */
    int mip_levels;                  /* of the colour, beyond the first */
    int extra_colors; /* further colour attachments of that format, for multiple render targets */
    gpu_texture borrowed_depth; /* another target's, in place of a `depth_format` */
} gpu_target_desc;

/* Zero is none. */
typedef struct gpu_target {
    gpu_target_desc desc;
    unsigned framebuffer;
    gpu_texture color, depth;
    gpu_texture extra_colors[GPU_DRAW_BUFFERS - 1];
} gpu_target;

/* The driver's smallest MSAA sample count that is at least `wanted`, or else its largest. */
int gpu_nearest_samples(int wanted);

/* Makes the target match the description, unless it does already. */
bool gpu_target_ensure(gpu_target *target, const gpu_target_desc *desc, veneer_error *error);
void gpu_target_destroy(gpu_target *target);

/* Draws into it from now on. An sRGB target takes and blends linear values. */
void gpu_target_bind(const gpu_target *target);
/* Where one of the bound target's MSAA samples lies, in pixels from the centre of its pixel. */
void gpu_sample_offset(int sample, float offset[2]);
/* Lets shaders read the attachments of the bound target that they do not write. */
void gpu_target_await_drawing(void);
/* Narrows drawing to x, y, width and height from the lower left, until the next binding. */
void gpu_viewport(const int rectangle[4]);
/* Between these two, only a rectangle is drawn to. `saved` keeps the caller's scissor box. */
void gpu_scissor_begin(const int rectangle[4], int saved[4]);
void gpu_scissor_end(const int saved[4]);
/* Clears the bound target to a linear colour, or zero if it holds integers, and the farthest depth.
 */
void gpu_target_clear(const gpu_target *target, const float color[4]);
/* The same for a rectangle of it, to zero. */
void gpu_target_clear_part(const gpu_target *target, const int rectangle[4]);
/* Replaces the depths in a rectangle. */
void gpu_target_write_depths(const gpu_target *target, const int rectangle[4], const float *depths);
/* Averages samples in linear light, into a target of the same size and format. */
void gpu_target_resolve(const gpu_target *samples, const gpu_target *pixels);
/* One sample of each pixel's depth. */
void gpu_target_resolve_depth(const gpu_target *samples, const gpu_target *pixels);
void gpu_target_make_mips(const gpu_target *target);

/* RGBA of the format's type, as it is stored, from a target of one sample. Attachment 0 is `color`,
 * and the `extra_colors` follow. */
void gpu_target_read(const gpu_target *target, int attachment, const int rectangle[4],
                     void *pixels);

/* ---- Someone else's framebuffer, whose values pass unchanged ---- */

/* Draws into a rectangle of it from now on. */
void gpu_framebuffer_bind(unsigned framebuffer, const int rectangle[4]);
/* From a target of one sample, to its lower left. */
void gpu_framebuffer_write(unsigned framebuffer, const gpu_target *target);
/* Copies its lower left to a target, which is made to suit it. */
bool gpu_framebuffer_read(unsigned framebuffer, int width, int height, bool with_depth,
                          gpu_target *target, veneer_error *error);
