/* Timing the parts of a frame, for veneer_time_frame. In any other frame these do nothing. */
#pragma once

#include "render/renderer.h"

/* Ends the part that is being timed, and starts a pass. NULL is the work outside all passes. */
void timing_begin_pass(const frame *current, const char *name);
/* Ends the part that is being timed, and starts the draws of a material, or of none for
 * VENEER_NONE. If those have begun already, it does nothing. */
void timing_begin_material(const frame *current, uint32_t material);
