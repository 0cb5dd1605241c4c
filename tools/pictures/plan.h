/* What `veneer render` was asked for: its options, checked, and the names of its outputs. */
#pragma once

#include "base/memory.h"
#include "cli/command.h"

typedef struct render_plan {
    const char *const *inputs;
    size_t input_count;
    const char *material, *camera;
    veneer_frame frame;
    bool size_given, as_json;

    int turntable;               /* frames in a whole turn, or 0 */
    int first_frame, last_frame; /* both 0 with no turntable */
    const char **sheet;          /* its materials */
    size_t sheet_count;

    const char *output;    /* a file, a folder, "-" or NULL */
    const char *reference; /* a file, a folder or NULL */
    const char *difference;
    bool output_is_folder, reference_is_folder;
    const char **stems; /* of each input's pictures within a folder; no two are alike */
    double threshold;

    arena memory;
} render_plan;

/* Free `memory` either way. */
bool plan_read(const arguments *given, render_plan *plan, veneer_error *error);
size_t plan_picture_count(const render_plan *plan);

/* ---- outputs.c ---- */

/* Settles what is a file and what a folder, and names each input's pictures. */
bool outputs_plan(render_plan *plan, veneer_error *error);

/* The files of one picture, each NULL if there is none. */
typedef struct picture_files {
    const char *output, *reference, *difference;
} picture_files;
picture_files outputs_of(const render_plan *plan, size_t input, int frame, arena *pool);
/* Makes the output folder and its parents, if the output is a folder. */
bool outputs_make_folder(const render_plan *plan, veneer_error *error);
