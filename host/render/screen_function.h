/* Running a function of a plugin's GLSL for every pixel of a target. Effects and buffers are both
 * drawn this way. */
#pragma once

#include "render/renderer.h"

/* Compiles the function the first time. `flags` are VARIANT_*. */
const variant *screen_function_program(scene_renderer *gpu, variant_set *function, uint32_t flags,
                                       veneer_error *error);
/* The text of one stage of that program. Free it either way. */
bool screen_function_assemble(scene_renderer *gpu, const variant_set *function, uint32_t flags,
                              gpu_stage kind, shader_stage *stage, veneer_error *error);

typedef struct screen_function {
    uint32_t material;
    const variant *program;
    const gpu_target *target;
    double time;   /* for vn_time and the plugin's `bind` */
    uint32_t step; /* for vn_step_index */
} screen_function;

bool screen_function_run(const frame *current, const screen_function *call, veneer_error *error);
