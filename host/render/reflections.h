/* Traced reflections, which materials get through vn_reflection. Each pixel of a glossy object
 * records the lobe that its material asks for, and render/rays/lobes.h traces that. A lobe that is
 * too rough for the frame's quality gets the estimate of ambient occlusion instead. */
#pragma once

#include "render/renderer.h"

/* A pass, after ambient occlusion: finds them for each layer that the camera sees. */
bool reflections_draw(const frame *current, veneer_error *error);
/* Binds a layer's result for materials' programs. */
void reflections_bind(const frame *current, surface_layer layer);
