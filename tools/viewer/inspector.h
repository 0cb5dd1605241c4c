/* Following the pointer with what `veneer inspect` finds, while the Inspect panel is open. */
#pragma once

#include "viewer/viewer.h"

bool inspector_is_open(const viewer *view);
/* Chooses the pixel at a place in the window. Only a click moves a pinned pixel, and pins it. */
void inspector_point(viewer *view, float x, float y, bool is_click);
/* Inspects the pixel once the pointer and the picture have come to rest. Returns the time at which
 * to call it again. */
double inspector_update(viewer *view);
/* Sets the debug channel's range to that of the values in view. */
void inspector_fit_range(viewer *view);
void inspector_free(inspector *self);
