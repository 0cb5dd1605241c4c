/* Traced reflections, which materials get through vn_reflection.
 *
 * 1. The glossy objects are drawn, and each pixel records the lobe that its material asks for.
 * 2. One ray is traced within each lobe.
 * 3. Ambient occlusion is found for the hits, and each material is run at its own. See-through
 *    surfaces are laid over the solid ones behind them.
 * 4. Where the lobe is wide, the rays of neighbouring pixels are joined by a blur.
 *
 * A lobe that is too rough for the frame's quality gets the estimate of ambient occlusion instead.
 */
#pragma once

#include "render/renderer.h"

/* A pass, after ambient occlusion: finds them for each layer that the camera sees. */
bool reflections_draw(const frame *current, veneer_error *error);
/* Binds a layer's result for materials' programs. */
void reflections_bind(const frame *current, surface_layer layer);
void reflections_destroy(reflection_targets *targets);
