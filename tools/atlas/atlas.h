/* Meshes laid flat on a map: which triangle each texel lies in, and its tangent frames. */
#pragma once

#include "atlas/raster.h"
#include "mesh/mesh.h"

typedef struct atlas_part {
    const mesh *triangles;
    const texture_desc *texture; /* for its UV set and transform, or NULL */
    int udim;                    /* the tile whose triangles are taken, or 0 for all */
} atlas_part;

/* Parts without UVs are left out, and it is an error if no part has any. Free the atlas even after
 * a failure. */
bool atlas_build(const atlas_part *parts, size_t count, int width, int height, atlas *layout,
                 veneer_error *error);
/* The same, but an island owns every free texel that it touches, however narrow it is. The facets
 * have only the tangents of BASIS_FILE, and the atlas has no `inside`. */
bool atlas_build_for_bake(const atlas_part *parts, size_t count, int width, int height,
                          atlas *layout, veneer_error *error);
void atlas_free(atlas *layout);

/* A texel's centre, in the repeat of the map that is nearest to the facet. */
void atlas_place(const atlas *layout, const facet *triangle, int x, int y, double place[2]);
/* The barycentric weights and the frame at that place, moved into the facet if it lies outside. */
void atlas_weights(const atlas *layout, const facet *triangle, int x, int y, double weights[3]);
frame atlas_frame(const atlas *layout, const facet *triangle, int x, int y, map_basis basis);
