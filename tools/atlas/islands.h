/* How facets join into islands. */
#pragma once

#include "atlas/facet.h"
#include "base/memory.h"

typedef struct shared_edge {
    uint32_t facets[2];
    uint8_t ends[2][2]; /* in each facet, the corners at the edge's start and end */
    bool hard;          /* the normals differ */
} shared_edge;

typedef struct shared_edges {
    ARRAY(shared_edge) seams; /* where the UVs or the normals are not continuous */
    ARRAY(shared_edge) joins; /* the rest */
} shared_edges;

/* Numbers each facet's `island` from 0, and returns how many there are. */
uint32_t islands_find(facet *facets, size_t count, shared_edges *found);
