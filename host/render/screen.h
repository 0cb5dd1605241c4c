/* The host's own programs, and drawing with no mesh. */
#pragma once

#include "render/renderer.h"

variant_set *screen_programs(program_library *library, host_program which);
/* Makes a program current, and gives it `count` numbers, four to each element of `vn_values`. */
const variant *screen_use(program_library *library, host_program which, variant_key key,
                          const float *values, size_t count, veneer_error *error);

typedef struct screen_draw {
    host_program program;
    raster_state raster;
    const float *values;
    size_t value_count;
    gpu_texture inputs[2]; /* for units 0 and 1, to be read texel by texel */
    gpu_primitive shape;
    int vertex_count; /* zero means one triangle that covers the viewport */
} screen_draw;

bool screen_pass(const frame *current, const screen_draw *wanted, veneer_error *error);
