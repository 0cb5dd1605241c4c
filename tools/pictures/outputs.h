/* Where each picture goes. */
#pragma once

#include "pictures/plan.h"

/* Settles what is a file and what a folder, and names each input's pictures. */
bool outputs_plan(render_plan *plan, veneer_error *error);

/* The files of one picture, each NULL if there is none. */
typedef struct picture_files {
    const char *output, *reference, *difference;
} picture_files;
picture_files outputs_of(const render_plan *plan, size_t input, int frame, arena *pool);
