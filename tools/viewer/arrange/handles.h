/* Moving, turning and scaling the selection by dragging handles in the picture, and picking lights.
 */
#pragma once

#include "viewer/viewer.h"

/* Draws the lights and the selection's handles. */
void handles_draw(viewer *view);
/* Takes hold of the handle or the light that is under the pointer. Returns whether there is one. */
bool handles_grab(viewer *view);
void handles_release(viewer *view);
