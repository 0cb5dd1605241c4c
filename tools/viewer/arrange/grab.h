/* Turning the drag of a handle into an edit of the selection. */
#pragma once

#include "viewer/arrange/figures.h"
#include "viewer/arrange/movable.h"

typedef struct grab {
    handle part;
    gizmo frame;   /* as it was when the drag began */
    movable start; /* likewise */
    ui_point from;
    float radians; /* turned so far, which may be several whole turns */
    char readout[64];
} grab;

/* Edits the selection to follow the pointer. With `snaps`, the change is a round number. */
void grab_follow_pointer(viewer *view, bool snaps);

/* Finds the dot that aims a spot light, which is as far from the light as the view's middle is.
 * Returns whether the selection has one in view. */
bool grab_aim_dot(const viewer *view, movable *selection, vec3 point, ui_point *pixel);
