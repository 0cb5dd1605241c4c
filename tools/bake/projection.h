/* From points on the low-poly to the points of the high-poly that they stand for. */
#pragma once

#include "bake/cage.h"
#include "bake/rays.h"

typedef struct projection_desc {
    const model *low, *high;
    const model *cage; /* or NULL */
    const char *cage_label;
    /* How far outside the low-poly rays start. If negative, and with no cage, it is found. */
    double distance;
} projection_desc;

typedef struct projection {
    part_list lows, highs;
    cage cage;
    ray_scene *high_scene;
    ray_scene *low_scene; /* only if the distance was found */
    /* For each low-poly triangle, whether its rays could start beyond a surface that faces it. */
    bool *crowded;
    bool has_cage;
    double distance, depth; /* how far outside rays start, and how far inside a hit counts */
    double relief;          /* about the farthest that the two surfaces are apart */
} projection;

/* The models must outlive it. Free it either way. */
bool projection_begin(const projection_desc *desc, projection *made, veneer_error *error);
void projection_free(projection *rig);

typedef struct low_point {
    uint32_t part, triangle;
    double weights[3];
} low_point;

typedef struct high_point {
    bool missed; /* it found no face's front */
    bool behind; /* because it began inside the high-poly, or the faces point the other way */
    ray_hit hit; /* without a `part`, what follows is unset */
    vector position, normal;
    double height; /* over the low-poly, along the ray */
} high_point;

/* Up to RAY_BATCH neighbouring points. Safe on any thread. */
void project_points(const projection *rig, const low_point *points, size_t count,
                    high_point *found);
