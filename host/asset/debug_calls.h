/* Finding a shader's calls of vn_debug, so that a recorded value can be traced to its source. */
#pragma once

#include "asset/shader_source.h"

typedef struct debug_call {
    const char *file;
    uint32_t line;
    const char *expression; /* on one line, with single spaces */
    uint32_t number;        /* not zero, and the same in every shader that has this call */
} debug_call;

/* Turns each `vn_debug(value)` of an assembled stage into `vn_debug_call(number, value)`, and lists
 * the calls in `stage->debug_calls`. Every line keeps its place. */
void debug_calls_number(shader_stage *stage);
