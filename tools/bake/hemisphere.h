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

enum { FANS_AT_ONCE = 16 };

/* How far a texel turns its fans, from 0 up to 1. */
double fan_turns_of_texel(int x, int y);
ray_fan fan_create(const hemisphere *all, int first, int stride, double turns, double length);

/* What the rays of a fan found. */
typedef struct fan_view {
    double share; /* of the rays that escape */
    /* What the blocked rays take from the mean direction of all the rays, which would otherwise be
     * the normal. */
    vector bend;
} fan_view;

/* Only the fan of a point on a floater is blocked by floaters. */
bool fan_is_on_floater(const high_point *point);
/* Traces the same fan from up to FANS_AT_ONCE points, of which all or none are on floaters. That is
 * faster than one at a time if the points are near each other. */
void fans_find_openness(const projection *rig, const high_point *const *points, size_t count,
                        ray_fan fan, fan_view *found);
/* The mean share of their length that the rays travel inside. */
double fan_thickness(const projection *rig, const high_point *point, ray_fan fan);
