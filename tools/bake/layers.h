/* Choosing, among the high-poly surfaces over and under a point of the low-poly, the one that the
 * point stands for: the outermost that no other part of the low-poly stands for. */
#pragma once

#include "bake/shells.h"

/* In diagonals of the low-poly's bounds: how far from the low-poly the high-poly is looked for, and
 * how far a floater or an overhang may be from the surface under it. */
#define SEARCH_DISTANCE 0.25
#define FLOATER_DISTANCE 0.1

typedef struct model_pair {
    const part_list *lows, *highs;
    const shell_list *shells, *low_shells;
    ray_scene *low_scene, *high_scene;
    double tolerance; /* surfaces this near to each other coincide */
    double reach;     /* how far outside the low-poly rays start at first */
} model_pair;

/* A ray that may bend where it passes through the low-poly. All three vectors point outward. */
typedef struct probe {
    const placed_part *part; /* of the low-poly */
    uint32_t triangle;
    vector position, normal;
    vector outside, inside; /* the ray's line on each side of the low-poly */
} probe;

typedef struct high_point {
    bool missed;
    bool behind; /* the ray met the back of a face, or began inside the high-poly */
    ray_hit hit; /* without a `part`, what follows is unset */
    vector position;
    double height; /* over the low-poly, along the ray */
    vector normal; /* interpolated, with no normal map; only project_points sets it */
} high_point;

/* For a probe whose ray passed the high-poly by: finds the high-poly's nearest point, if that faces
 * the probe and is in range. Otherwise it leaves `found` alone. */
void layers_find_nearest(const model_pair *pair, const probe *from, high_point *found);
/* Takes up to RAY_BATCH probes, whose parts are all of one group. */
void layers_choose(const model_pair *pair, const probe *probes, size_t count, high_point *found);
