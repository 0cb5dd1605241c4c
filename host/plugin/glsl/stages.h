/* One file holds every step of every pass. This cuts out what one stage of one pass needs, leaving
 * each line where it was. */
#pragma once

#include "plugin/glsl/file.h"

typedef enum glsl_step { STEP_VERTEX, STEP_SURFACE, STEP_SHADE, STEP_COUNT } glsl_step;
extern const char *const glsl_step_names[STEP_COUNT];

/* The function that a pass uses for each step, or NULL for none. */
typedef struct glsl_steps {
    const char *function[STEP_COUNT];
    /* For each item of the file, NULL or a `#pragma veneer` line that takes its place in this pass.
     * It has the hints that the host reads from a pass's source, as it does for a library. They
     * stay under their #if, so they may follow a parameter. */
    const char **kept_pragmas;
} glsl_steps;

/* Fills each pass's `fragment` and `vertex`, and adds to its `reads`. */
void glsl_cut_stages(const glsl_file *file, const glsl_steps *steps, veneer_pass *passes,
                     size_t pass_count);
