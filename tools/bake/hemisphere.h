/* What a point of the high-poly sees around it: occlusion outward, and thickness inward. */
#pragma once

#include "bake/projection.h"

/* Cosine-weighted directions around +Z, evenly spread. */
typedef struct hemisphere {
    vector *directions; /* from malloc */
    int count;
} hemisphere;

hemisphere hemisphere_create(int count);

/* Some of a hemisphere's rays, turned about the normal so that texels do not share a pattern. */
typedef struct ray_fan {
    const hemisphere *all;
    int first, stride; /* the stride divides their count */
    double turn_radians, length;
} ray_fan;

/* The share of the rays that escape. */
double fan_openness(const projection *rig, const high_point *point, ray_fan fan);
/* The mean share of their length that rays travel inside. */
double fan_thickness(const projection *rig, const high_point *point, ray_fan fan);
