/* How facets join into islands. */
#pragma once

#include "atlas/facet.h"
#include "base/memory.h"

typedef struct shared_edge {
    uint32_t facets[2];
    uint8_t ends[2][2]; /* in each facet, the corners at the edge's start and end */
    bool cut, hard;     /* the UVs differ; the normals do. Either makes it a seam */
} shared_edge;

typedef ARRAY(shared_edge) shared_edges;

/* Fills each facet's `island` and `chart`, and returns the number of charts, which count from 0. */
uint32_t islands_find(facet *facets, size_t count, shared_edges *found);
/* Its length on the map, as its first facet has it. */
double edge_texels(const facet *facets, const shared_edge *edge);
