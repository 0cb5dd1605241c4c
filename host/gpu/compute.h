/* Compute shaders that fill a target. */
#pragma once

#include "gpu/target.h"

/* Runs the program in use once for each pixel, with the target's colour attachments as its images.
 * What it writes can be read as textures afterwards. */
void gpu_compute_fill(const gpu_target *target);
