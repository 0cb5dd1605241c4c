/* The data of an atlas. atlas.h builds it. */
#pragma once

#include "atlas/islands.h"

typedef struct atlas {
    int width, height;
    facet *facets;
    size_t facet_count;
    uint32_t chart_count;
    shared_edges edges;
    bool has_file_tangents;
    /* The UVs repeat the map many times over, so it has no islands and what follows is empty. */
    bool tiled;
    uint32_t *owners; /* for each texel, 1 + the number of the facet that it shows, or 0 */
    uint8_t *inside;  /* for each texel, whether it is owned and touches no other island */
    size_t covered;   /* how many texels are owned */
    bool overlaps;    /* some texel's centre lies in two facets */
} atlas;

static inline int wrap_around(int coordinate, int size) {
    return coordinate >= 0 && coordinate < size ? coordinate : (coordinate % size + size) % size;
}

/* NULL for a texel outside the islands. Coordinates wrap around. */
static inline const facet *atlas_owner(const atlas *layout, int x, int y) {
    size_t row = (size_t)wrap_around(y, layout->height) * (size_t)layout->width;
    uint32_t owner = layout->owners[row + (size_t)wrap_around(x, layout->width)];
    return owner ? &layout->facets[owner - 1] : NULL;
}
