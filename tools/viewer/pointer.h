/* What the mouse does in the picture. */
#pragma once

#include "viewer/viewer.h"

/* With `snaps`, a handle that is being dragged moves by round numbers. */
void pointer_move(viewer *view, float x, float y, bool snaps);
void pointer_press(viewer *view, const window_event *event);
void pointer_release(viewer *view, int button);
void pointer_scroll(viewer *view, float notches);
/* Lets go of the handle that is being dragged, and takes back what the drag did. */
void pointer_cancel_drag(viewer *view);
