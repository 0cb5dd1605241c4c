/* From dense triangles to a few that follow them closely, with normals and UVs.
 *
 * 1. clean.h repairs the dense mesh, and samples.h keeps points of its surface.
 * 2. thin.h takes out most triangles quickly, and collapse.h takes out the rest with care.
 * 3. fit.h moves what is left toward the samples.
 * 4. creases.h chooses hard edges and unwraps the result. */
#pragma once

#include "reduce/repairs.h"
#include "unwrap/unwrap.h"

typedef struct lowpoly_desc {
    uint32_t triangle_count; /* the most that the result may have */
    int map_size;            /* that the UVs are padded for */
    /* If set, it is called after each step. */
    void (*progress)(void *user, size_t done, size_t count);
    void *user;
} lowpoly_desc;

typedef struct lowpoly_report {
    repairs repaired;
    unwrap_report layout;
    double size; /* the longest side of the bounds */
    /* From points on the dense surface to the low-poly, in the mesh's units. */
    double mean_distance, most_distance;
} lowpoly_report;

/* Replaces the mesh, which has only positions and indices, with one vertex at each position. The
 * result does not depend on the number of processors. */
bool lowpoly_make(mesh *shape, const lowpoly_desc *desc, lowpoly_report *report,
                  veneer_error *error);
