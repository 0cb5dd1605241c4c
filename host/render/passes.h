/* A frame is a list of passes, each with the condition under which it runs. */
#pragma once

#include "render/renderer.h"

/* Draws one set of samples. Returns the target, of one sample, that holds the finished pixels. */
const gpu_target *passes_run(const frame *current, veneer_error *error);
/* For a frame of the colour channel that has just begun. It runs only the passes that make what
 * materials read, and leaves that bound: shadow maps, ambient occlusion and the scene's copy. */
bool passes_prepare_shading(frame *current, veneer_error *error);
/* Compiles every program that the frame's passes could need, wherever its camera looked. */
bool passes_compile(const frame *current, veneer_error *error);
/* Binds the light that was found for a layer's surfaces. The opaque one is bound at first. */
void passes_bind_layer(const frame *current, surface_layer layer);
