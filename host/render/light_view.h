/* The view of one shadow map: from a light, or from a direction of the sky. */
#pragma once

#include "base/box.h"
#include "world/camera.h"

/* It has no padding, so equal views compare equal as bytes. */
typedef struct light_view {
    float axes[3][3]; /* right, up, and toward the light */
    /* Orthographic: the map's lower left corner, on the far plane. Perspective: the light. */
    float origin[3];
    /* The width and the height. Orthographic: in world units. Perspective: at distance 1. */
    float size[2];
    float depth_range; /* orthographic: the distance over which depth runs from 0 to 1; else zero */
    float near;        /* perspective: depth is this divided by the distance along the view */
    float radius;      /* of the light. Orthographic: at distance 1 */
} light_view;

/* Axes whose third is a unit direction, rolled about that direction. */
void light_view_axes(const float toward[3], float roll_radians, float axes[3][3]);
/* A view that covers `region`, and is deep enough for all of `whole`. `border` is the share of its
 * width to leave empty on each side. A square view has square texels. */
light_view light_view_orthographic(const float axes[3][3], const box *region, const box *whole,
                                   float border, bool square);
projection light_view_project(const light_view *seen, int tile_size);
