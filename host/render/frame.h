/* From what a caller asks for to what the passes need. */
#pragma once

#include "render/renderer.h"

/* The colour channel of the same view, in one set of samples that are centred on their pixels. */
veneer_frame frame_as_plain_picture(const veneer_frame *wanted);
/* Checks the request, uploads the scene's changes, and settles what all sets of samples share. */
bool frame_begin(frame *current, veneer_scene *scene, const veneer_frame *wanted,
                 veneer_error *error);
/* Once the frame has its view: readies one of the frame's sets of samples, and binds what all
 * programs read. */
bool frame_begin_set(frame *current, uint32_t set, veneer_error *error);
