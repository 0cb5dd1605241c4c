/* The icons that stand for lights in the picture.
 *
 * A directional light has no position. Its icon lies on a ball in a corner of the picture,
 * on the side that its light comes from. */
#pragma once

#include "viewer/arrange/lens.h"

/* That ball's radius, in pixels. */
float icons_sun_radius(const viewer *view);
/* The index of the light whose icon is under the pointer, or VENEER_NONE. */
uint32_t icons_find(viewer *view);
/* `hovered` is a light's index, or VENEER_NONE. */
void icons_draw(viewer *view, uint32_t hovered);
