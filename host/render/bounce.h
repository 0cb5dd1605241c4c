/* Light that surfaces send to each other, at the best quality.
 *
 * Each view from the sky is drawn again from its far side, in colour and with no depth test, into
 * layers of depth. A point that a view hides takes its light from the first surface above it there
 * (Hachisuka, "High-quality global illumination rendering using rasterization", 2005). */
#pragma once

#include "render/renderer.h"

/* Once the run of sky views and the shadow maps are bound. Binds the result. */
bool bounce_draw(const frame *current, veneer_error *error);
