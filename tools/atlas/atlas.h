/* Meshes laid flat on a map: which triangle each texel lies in, and its tangent frames. */
#pragma once

#include "atlas/islands.h"
#include "mesh/mesh.h"

typedef struct atlas_part {
    const mesh *triangles;
    const texture_desc *texture; /* for its UV set and transform, or NULL */
    int udim;                    /* the tile whose triangles are taken, or 0 for all */
} atlas_part;

typedef struct atlas {
    int width, height;
    facet *facets;
    size_t facet_count;
    uint32_t chart_count;
    shared_edges edges;
    bool has_file_tangents;
    /* The UVs repeat the map many times over, so it has no islands and what follows is empty. */
    bool tiled;
    uint32_t *owners; /* for each texel, 1 + a facet that holds its centre, or 0 */
    uint8_t *inside;  /* for each texel, whether it is owned and touches no other island */
    size_t covered;
    bool overlaps;
} atlas;

/* Parts without UVs are left out; it is an error if all are. Free the atlas either way. */
bool atlas_build(const atlas_part *parts, size_t count, int width, int height, atlas *layout,
                 veneer_error *error);
void atlas_free(atlas *layout);

/* Calls `visit` for each texel whose centre the facet holds. Coordinates wrap around. */
void atlas_scan(const atlas *layout, uint32_t index,
                void (*visit)(void *user, uint32_t index, int x, int y), void *user);
/* NULL for a texel outside the islands. */
const facet *atlas_owner(const atlas *layout, int x, int y);

/* A texel's centre, in the repeat of the map that is nearest to the facet. */
void atlas_place(const atlas *layout, const facet *triangle, int x, int y, double place[2]);
/* At that place, moved into the facet if it lies outside. */
void atlas_weights(const atlas *layout, const facet *triangle, int x, int y, double weights[3]);
frame atlas_frame(const atlas *layout, const facet *triangle, int x, int y, map_basis basis);

static inline int wrap_around(int coordinate, int size) {
    return coordinate >= 0 && coordinate < size ? coordinate : (coordinate % size + size) % size;
}
