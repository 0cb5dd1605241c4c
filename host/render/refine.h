/* Drawing a frame's sets of samples, and taking their mean. */
#pragma once

#include "render/renderer.h"

/* Draws the sets that the frame's view still lacks, or only the next if the frame is progressive.
 * Returns the target, of one sample, that holds the finished pixels. */
const gpu_target *refine_frame(frame *current, veneer_error *error);
