/* Indirect light that surfaces send to each other, at the best quality.
 *
 * Each view from the sky is drawn again from its far side, in colour and with no depth test, into
 * layers of depth. A point that is occluded in a view takes its light from the first surface above
 * it there (Hachisuka, "High-quality global illumination rendering using rasterization", 2005).
 * Those surfaces are lit in the same way from the set before, so each set adds another bounce. */
#pragma once

#include "render/renderer.h"

/* For a set that refines, after its shadow maps are drawn. */
bool bounce_draw(const frame *current, veneer_error *error);
/* The result, as shaders/host/bounce_read.glsl reads it. */
gpu_texture bounce_texels(const frame *current);
