/* Drawing into the caller's picture. It is copied and becomes the frame's backdrop, so that
 * blending is in linear light and glass refracts it. */
#pragma once

#include "render/renderer.h"

/* Before the passes. */
bool composite_read(const frame *current, unsigned framebuffer, veneer_error *error);
/* The first pass: the caller's picture, and its depth if that is shared, into the bound target. */
bool composite_import(const frame *current, veneer_error *error);
/* Writes back the pixels that changed. */
bool composite_write(const frame *current, const gpu_target *finished, unsigned framebuffer,
                     veneer_error *error);
