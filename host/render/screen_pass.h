/* Screen passes: one of the host's programs, drawn with no mesh. A pass names each texture and each
 * uniform that its GLSL reads, so nothing reaches it through a binding that another pass left.
 *
 *     screen_pass_run(current, &(screen_pass){
 *         .program = PROGRAM_MEAN,
 *         .target = &pixels,
 *         .inputs = {{"vn_sum", .texture = sum.color}},
 *         .params = {SCREEN_FLOAT("vn_total_weight", 64)},
 *     }, error);
 */
#pragma once

#include "render/renderer.h"

typedef struct screen_input {
    const char *name; /* of the sampler in GLSL */
    gpu_texture texture;
    gpu_sampler sampler; /* zero reads single texels */
} screen_input;

typedef struct screen_param {
    const char *name; /* of the uniform in GLSL */
    const float *values;
    size_t count;
} screen_param;

#define SCREEN_FLOAT(name, value)                                                                  \
    { name, &(float){(float)(value)}, 1 }

typedef struct screen_pass {
    host_program program;
    const gpu_target *target; /* NULL for the caller's framebuffer, which must be bound */
    const int *viewport;      /* x, y, width and height within the target, or NULL for all of it */
    raster_state raster;
    screen_input inputs[6];
    screen_param params[8];
    gpu_primitive shape;
    int vertex_count; /* zero means one triangle that covers the viewport */
} screen_pass;

/* These add to what the pass has so far. */
void screen_pass_add_input(screen_pass *pass, const char *name, gpu_texture texture);
void screen_pass_add_param(screen_pass *pass, screen_param param);

/* Every pass also gets the frame's uniform block and the camera's. */
bool screen_pass_run(const frame *current, const screen_pass *pass, veneer_error *error);
/* The same outside any frame, through a program that is compiled already. */
void screen_pass_submit(veneer_renderer *renderer, const variant *program, const screen_pass *pass);

/* The variant of a program that the frame's passes use. Compiles it the first time. */
const variant *screen_pass_program(const frame *current, host_program which, veneer_error *error);
