/* A chart is a connected set of triangles that is flattened in one piece, and becomes a UV island.
 * It may have holes, and may meet itself along a seam as an unrolled tube does. */
#pragma once

#include "base/memory.h"
#include "unwrap/surface.h"

typedef struct chart {
    uint32_t triangle_count, vertex_count;
    uint32_t *triangles; /* their numbers in the surface; neighbours are close in this order */
    /* For each corner, numbered within the chart. */
    uint32_t *opposites; /* NO_CORNER on the outline */
    uint32_t *indices;
    point2 *uvs; /* for each vertex, in the surface's units of length */
    double area; /* in the surface, and in the plane once it is flattened */
} chart;

typedef ARRAY(chart) chart_list;

/* Triangles with some of their shared edges joined. Each connected set is a chart. Threads may
 * work on different charts at once. */
typedef struct cut_mesh {
    const uint32_t *opposites;
    bool *joined;     /* for each corner's edge; the same on both sides */
    uint32_t *places; /* scratch space for each triangle, zero between calls */
} cut_mesh;

static inline void cut_mesh_set(const cut_mesh *cuts, uint32_t corner, bool joined) {
    cuts->joined[corner] = cuts->joined[cuts->opposites[corner]] = joined;
}

/* The chart that holds a triangle. Its `uvs` and `area` are left as zeros. */
chart chart_collect(const cut_mesh *cuts, uint32_t seed);
void chart_free(chart *piece);
void chart_list_free(chart_list *charts);

/* The edge of the outline that follows the one at `corner`, with the chart on its left. */
uint32_t chart_next_on_outline(const chart *piece, uint32_t corner);

static inline point2 chart_uv(const chart *piece, uint32_t corner) {
    return piece->uvs[piece->indices[corner]];
}
