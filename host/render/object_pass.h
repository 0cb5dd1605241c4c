/* Drawing the scene's objects for one output, through one projection, into the bound target. */
#pragma once

#include "render/renderer.h"

typedef struct object_pass {
    const output *writes;
    const projection *seen;
    const gpu_buffer *view_blocks; /* the one at `view_index` describes `seen` */
    size_t view_index;
    draw_list *list;
    float max_lod_error;   /* in world units; zero takes every mesh whole */
    unsigned dependencies; /* drawing adds DEPENDS_ON_* to it */
} object_pass;

/* A pass through the frame's camera. */
object_pass object_pass_of_camera(const frame *current, const output *writes, draw_list *list);

/* Culls and sorts, into the pass's list. */
bool object_pass_list(const frame *current, const object_pass *pass, veneer_error *error);
/* Draws a range of that list's draws. */
bool object_pass_draw(const frame *current, object_pass *pass, size_t first, size_t end,
                      veneer_error *error);
/* The same for its opaque draws, or for its transparent ones. */
bool object_pass_draw_layer(const frame *current, object_pass *pass, surface_layer layer,
                            veneer_error *error);
/* Both, for the whole list. */
bool object_pass_run(const frame *current, object_pass *pass, veneer_error *error);

/* Compiles the output's programs for every object, whether it is in view or not. */
bool object_pass_compile(const frame *current, const output *writes, veneer_error *error);
