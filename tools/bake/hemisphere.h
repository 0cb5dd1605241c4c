/* What a point of the high-poly sees around it: occlusion outward, and thickness inward. */
#pragma once

#include "bake/projection.h"

/* Cosine-weighted directions around +Z, evenly spread. */
typedef struct hemisphere {
    vector *directions; /* from malloc */
    int count;
} hemisphere;

hemisphere hemisphere_create(int count);

/* One sample's share of a hemisphere's rays. */
typedef struct ray_fan {
    const hemisphere *all;
    int first, stride; /* the stride divides their count */
    vector turn;       /* the cosine and sine of a turn about the normal, which differs by texel */
    double length;
} ray_fan;

/* The share of the rays that escape. `bend` is what the blocked rays take from the mean direction
 * of all the rays, which would otherwise be the normal. */
double fan_openness(const projection *rig, const high_point *point, ray_fan fan, vector *bend);
/* The mean share of their length that the rays travel inside. */
double fan_thickness(const projection *rig, const high_point *point, ray_fan fan);
