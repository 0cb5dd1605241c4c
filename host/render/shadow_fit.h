/* Fitting shadows to what the camera sees, so that their texels go where they show. */
#pragma once

#include "base/box.h"
#include "gpu/target.h"
#include "world/camera.h"

enum { MAX_CASCADES = 4 };

/* Boxes in world space. They snap to a grid, so they stay as they are while the camera moves a
 * little, and the shadow maps need not be drawn again. */
typedef struct shadow_fit {
    box whole;                  /* around the whole scene */
    box cascades[MAX_CASCADES]; /* from the finest; the last is `whole` */
    int cascade_count;
} shadow_fit;

/* One cascade, around the whole scene. */
shadow_fit shadow_fit_whole(const box *whole);
/* Whether that is enough, since about all of the scene is in view. */
bool shadow_fit_sees_whole(const shadow_fit *fit, const projection *seen);
/* Otherwise this adds finer cascades. It reads the receivers back. */
bool shadow_fit_narrow(shadow_fit *fit, const projection *seen, const gpu_target *receivers,
                       veneer_error *error);
