/* A frame is a list of passes, each with the condition under which it runs. */
#pragma once

#include "render/renderer.h"

/* Draws one set of samples. Returns the target, of one sample, that holds the finished pixels. */
const gpu_target *passes_run(const frame *current, veneer_error *error);
/* Compiles every program that the frame's passes could need, wherever its camera looked. */
bool passes_compile(const frame *current, veneer_error *error);
