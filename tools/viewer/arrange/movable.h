/* The selected node or light as something to move, turn and scale. */
#pragma once

#include "document/placement.h"
#include "viewer/arrange/lens.h"

/* How the selection was when this was made. */
typedef struct movable {
    bool can_use[TOOL_COUNT]; /* all false if nothing is selected */
    vec3 pivot, own_axes[3];  /* in the world */

    bool is_node;
    placement placed;
    affine world_from_parent;
    vec3 local_pivot;

    veneer_light light; /* if it is no node */
} movable;

/* A change, in the world. */
typedef struct motion {
    vec3 shift;
    vec3 axis; /* through the pivot */
    float radians;
    vec3 factors; /* along the selection's own axes */
} motion;

#define MOTION_NONE ((motion){.factors = {1, 1, 1}})

movable movable_of_selection(viewer *view);
/* Edits the selection to be `start` changed by the motion. Positions are rounded to about
 * `precision`, a length in the world. */
void movable_apply(viewer *view, movable start, motion change, float precision);
/* Edits the selected node to have this placement. */
void movable_place(viewer *view, const placement *wanted);
