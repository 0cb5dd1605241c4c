/* Views from a light, each drawn into one tile of an atlas. */
#pragma once

#include "base/box.h"
#include "world/camera.h"

/* It has no padding, so equal views compare equal. */
typedef struct light_view {
    float axes[3][3];  /* right, up, and toward the light */
    float origin[3];   /* parallel light: the tile's lower left, at the far end; else the light */
    float size[2];     /* across and up: in the world's units, or twice the half-angle's tangent */
    float depth_range; /* of parallel light, over which depth runs from 0 to 1; else zero */
    float near;        /* of a lamp: depth is this over the distance along the view */
} light_view;

/* Axes around a unit direction, turned about it. */
void light_view_axes(const float toward[3], float roll_radians, float axes[3][3]);
/* Parallel light over `region`, with a border of this part of the tile, deep enough for all of
 * `whole`. A square view has square texels. */
light_view light_view_orthographic(const float axes[3][3], const box *region, const box *whole,
                                   float border, bool square);
projection light_view_project(const light_view *seen, int tile_size);
