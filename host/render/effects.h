/* Effects: plugins that run on the picture, in linear light, after transparency and before tone
 * mapping. */
#pragma once

#include "render/renderer.h"

/* Replaces the frame's MSAA samples by the result of the scene's effects. */
bool effects_draw(const frame *current, veneer_error *error);
bool effects_compile(const frame *current, veneer_error *error);
/* The VARIANT_* flags that effects are compiled with in this frame. */
uint32_t effects_variant_flags(const frame *current);
