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

    int frame_count;             /* of a turntable or a stretch of time; 0 for a still */
    int turntable;               /* frames in a whole turn, or 0 */
    int first_frame, last_frame; /* both 0 for a still */
    double seconds_per_frame;    /* 0 if time stands still */
    const char *range;           /* of --frames, or NULL */
    bool follows_clip;           /* the input's clip sets the number of frames */
    const char **sheet;          /* the materials of --sheet */
    size_t sheet_count;

    const char *output;    /* a file, a folder, "-" or NULL */
    const char *reference; /* a file, a folder or NULL */
    const char *difference;
    bool output_is_folder, output_is_video, reference_is_folder;
    const char **stems; /* of each input's pictures within a folder; no two are alike */
    double threshold;

    arena memory;
} render_plan;

/* Reads every option. outputs_plan fills in the names. Free `memory` either way. */
bool plan_read(const arguments *given, render_plan *plan, veneer_error *error);
/* Sets the number of frames from the length of the clip that plays. A video with no clip is one
 * turn of a turntable. */
bool plan_follow_clip(render_plan *plan, double seconds, veneer_error *error);
size_t plan_picture_count(const render_plan *plan);
/* Each input is loaded as one scene, or as one for each material of a sheet. */
size_t plan_scene_count(const render_plan *plan);
veneer_scene_desc plan_scene(const render_plan *plan, size_t input, size_t scene);
