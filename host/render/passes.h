/* A frame is a list of passes over views. */
#pragma once

#include "render/renderer.h"

/* Draws one set of samples. Returns the target, of one sample, that holds the finished pixels. */
const gpu_target *passes_run(const frame *current, veneer_error *error);
