#include "mesh/simplify.h"

#include <meshoptimizer.h>

/* Beyond this, clustering goes first: it is ten times as fast as collapsing edges. */
enum { MOST_COLLAPSED_INDICES = 3 * 60000 };

size_t mesh_simplify(const mesh *triangles, float error, uint32_t *indices) {
    const float *positions = *triangles->positions;
    size_t count = triangles->index_count, stride = sizeof *triangles->positions;
    if (count > MOST_COLLAPSED_INDICES)
        count = meshopt_simplifySloppy(indices, triangles->indices, count, positions,
                                       triangles->vertex_count, stride, MOST_COLLAPSED_INDICES,
                                       error, NULL);
    else
        /* Seams in the other attributes would pin the vertices along them. */
        meshopt_generateShadowIndexBuffer(indices, triangles->indices, count, positions,
                                          triangles->vertex_count, stride, stride);
    count = meshopt_simplify(indices, indices, count, positions, triangles->vertex_count, stride, 0,
                             error, 0, NULL);
    meshopt_optimizeVertexCacheFifo(indices, indices, count, triangles->vertex_count, 16);
    return count;
}
