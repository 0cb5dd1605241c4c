/* Light that surfaces send to each other, at the best quality.
 *
 * Each view from the sky is drawn again from its far side, in colour and with no depth test, into
 * layers of depth. A point that a view hides takes its light from the first surface above it there
 * (Hachisuka, "High-quality global illumination rendering using rasterization", 2005).
 * Those surfaces are lit in the same way from the set before, so each set adds another bounce. */
#pragma once

#include "render/renderer.h"

/* After the shadow maps, and while the views from the sky are still those of the set before. Binds
 * the result. */
bool bounce_draw(const frame *current, veneer_error *error);
void bounce_destroy(bounce_buffer *bounce);
