/* From points on the low-poly to the points of the high-poly that they stand for.
 *
 * With a given distance or cage, a ray starts there and takes the first face that it meets, as in
 * other bakers. With neither, survey.h measures how the models lie against each other, creases.h
 * aims each ray, and layers.h chooses among the surfaces that the ray crosses. */
#pragma once

#include "bake/cage.h"
#include "bake/creases.h"
#include "bake/layers.h"

typedef struct part_distance {
    const char *part; /* as part_label names a part of the low-poly */
    double distance;
} part_distance;

typedef struct projection_desc {
    const model *low, *high;
    const model *cage; /* or NULL */
    const char *cage_label;
    /* How far outside the low-poly rays start. If it is negative and there is no cage, the distance
     * is found for each ray. */
    double distance;
    /* These parts have a distance of their own, whatever the other parts have. */
    const part_distance *part_distances;
    size_t part_distance_count;
    /* Rays whose distance is found still follow the smoothed normals, as other bakers' rays do. */
    bool smoothed_rays;
} projection_desc;

typedef struct projection {
    part_list lows, highs;
    shell_list shells, low_shells;
    model_pair pair; /* which points to the lists above */
    cage cage;
    crease_field creases;
    bool finds_distance; /* for the parts that have none */
    bool smoothed_rays;
    double *distances; /* for each low-poly part; negative if none was given */
    vector bounds[2];  /* the least and the greatest corner of both models */
} projection;

/* The models must outlive the projection, which must not be moved. Free it even after a failure. */
bool projection_begin(const projection_desc *desc, projection *made, veneer_error *error);
void projection_free(projection *rig);

typedef struct low_point {
    uint32_t part, triangle;
    double weights[3];
} low_point;

/* Aims the ray of a point, for a projection that finds the distance. */
void projection_aim(const projection *rig, const low_point *point, probe *aimed);

/* Where a point lies in the world, and where its ray starts. */
void projection_ray_ends(const projection *rig, const low_point *point, vector *start,
                         vector *surface);

/* Takes up to RAY_BATCH points, which should be near each other. Safe on any thread. */
void project_points(const projection *rig, const low_point *points, size_t count,
                    high_point *found);
/* The same, in less time. A point's ray runs parallel to its entry in `aims`, unless that is NULL.
 * An aim is that of a point close by on the same triangle. */
void project_aimed_points(const projection *rig, const low_point *points, const probe *const *aims,
                          size_t count, high_point *found);
