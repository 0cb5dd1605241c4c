/* Gives meshes new UVs: a few large islands with little stretch and no flips or overlap, packed
 * into the unit square at one texel density.
 *
 *     unwrap_part part = {.triangles = &copy};
 *     bool done = unwrap_meshes(&part, 1, &(unwrap_desc){.size = 1024}, NULL, error);
 *     free(part.sources);
 *
 * Any triangles will do: open, non-manifold, flipped or degenerate. The result does not depend on
 * the number of processors. */
#pragma once

#include "unwrap/part.h"

typedef struct unwrap_desc {
    int size;   /* of the square map, in texels; 0 means 1024 */
    int uv_set; /* which of the mesh's `uvs` to fill */
} unwrap_desc;

typedef struct unwrap_report {
    uint32_t island_count;
    double coverage; /* the share of the square that triangles cover */
    /* Between islands: 1/256 of the size and at least 4, or less if so many islands need that. */
    double gap_texels;
} unwrap_report;

/* All the parts share one map. `report` may be NULL. Fails only for lack of memory. */
bool unwrap_meshes(unwrap_part *parts, size_t count, const unwrap_desc *desc, unwrap_report *report,
                   veneer_error *error);
