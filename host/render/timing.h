/* Timing the parts of a frame, for veneer_time_frame. In other frames, nothing is timed. */
#pragma once

#include "render/renderer.h"

typedef struct frame_timer {
    const veneer_renderer *renderer;
    veneer_time_callback *on_time;
    void *user;
    /* The part that is being timed. */
    const char *pass;
    uint32_t material;
    double start_seconds;
} frame_timer;

/* Times all that the scene draws between these two calls. `timer` must last until then. */
void timing_start(scene_renderer *gpu, frame_timer *timer, veneer_time_callback *on_time,
                  void *user);
void timing_stop(scene_renderer *gpu);

/* Ends the part that is being timed, and starts a pass. NULL is the work outside all passes. */
void timing_begin_pass(const frame *current, const char *name);
/* Ends the part that is being timed, and starts the draws of a material, or of none for
 * VENEER_NONE. If those have begun already, it does nothing. */
void timing_begin_material(const frame *current, uint32_t material);
