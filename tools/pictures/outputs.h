/* Where each picture goes. */
#pragma once

#include "cli/output.h"
#include "pictures/plan.h"

/* Decides whether -o is a file, a folder or a video, and names the pictures of each input. */
bool outputs_plan(render_plan *plan, veneer_error *error);

/* The files of one picture, each NULL if there is none. */
typedef struct picture_files {
    const char *output, *reference, *difference;
} picture_files;
picture_files outputs_of(const render_plan *plan, size_t input, int frame, arena *pool);
output_kind outputs_kind(const render_plan *plan);

/* Plans the files of `first_input` and of every later input, as cli/output.h describes. The number
 * of frames must be known. */
bool outputs_reserve(const render_plan *plan, size_t first_input, veneer_error *error);
/* Takes back all that was staged for an input that then failed. */
void outputs_drop(const render_plan *plan, size_t input);
