/* Where shadows need their detail: around what the camera sees. */
#pragma once

#include "base/box.h"
#include "gpu/target.h"
#include "world/camera.h"

enum { MOST_CASCADES = 4 };

/* The boxes snap to a grid, so they stay as they are while the camera moves a little. */
typedef struct shadow_focus {
    box whole;                   /* around all that casts */
    box cascades[MOST_CASCADES]; /* from the finest; the last is `whole` */
    int cascade_count;
    box occluded; /* where the environment is hidden */
} shadow_focus;

shadow_focus focus_on_whole(const box *whole);
/* Whether that will do, since about all of it is in view. */
bool focus_sees_whole(const shadow_focus *focus, const projection *seen);
/* If not: reads the receivers back, whose alpha is the depth along the view. */
bool focus_narrow(shadow_focus *focus, const projection *seen, const gpu_target *receivers,
                  veneer_error *error);
