/* The buffers of a fixed size that plugins declare, which are filled once or stepped through time.
 *
 * Their state is a function of the time and of what their GLSL reads, so any frame can be drawn
 * again. It is an asset, keyed by those inputs, so it survives a reload or an edit that changes
 * none of them. */
#pragma once

#include "render/renderer.h"

/* Compiles the buffers of a binding that was just made, and finds their state. */
bool buffers_prepare(scene_renderer *gpu, const material_instance *material,
                     material_binding *binding, veneer_error *error);
/* Brings the buffers of every material in use to the frame's time. */
bool buffers_update(const frame *current, veneer_error *error);

/* Makes a texture what the plugin reads as one of its buffers. */
void buffers_show(const frame *current, uint32_t material, uint32_t buffer, gpu_texture texture);
