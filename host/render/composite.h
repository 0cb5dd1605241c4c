/* Drawing into the caller's picture. That picture is copied and becomes the frame's backdrop, so
 * that blending is in linear light and glass refracts it. */
#pragma once

#include "render/renderer.h"

/* Copies the caller's framebuffer. Call it before the passes. */
bool composite_read(const frame *current, unsigned framebuffer, veneer_error *error);
/* A pass: starts the frame from that copy, with its depth if that is shared. */
bool composite_import(const frame *current, veneer_error *error);
/* Writes back the pixels that changed. */
bool composite_write(const frame *current, const gpu_target *finished, unsigned framebuffer,
                     veneer_error *error);
