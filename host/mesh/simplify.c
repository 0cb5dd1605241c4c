#include "mesh/simplify.h"

#include "base/memory.h"

#include <meshoptimizer.h>

/* Beyond this, clustering goes first: it is ten times as fast as collapsing edges. */
enum { MOST_COLLAPSED_INDICES = 3 * 40000 };
/* Of the mesh's size. The vertex that stands for a cluster is on the surface, so it strays far
 * less. */
static const float WIDEST_CLUSTER = 0.008f;

/* Leaves one vertex at each place, since seams in the other attributes would pin them. */
static size_t join_vertices(const mesh *triangles, uint32_t *indices) {
    const float *positions = *triangles->positions;
    size_t count = triangles->index_count, stride = sizeof *triangles->positions;
    if (count > MOST_COLLAPSED_INDICES)
        return meshopt_simplifySloppy(indices, triangles->indices, count, positions,
                                      triangles->vertex_count, stride, MOST_COLLAPSED_INDICES,
                                      WIDEST_CLUSTER, NULL);
    meshopt_generateShadowIndexBuffer(indices, triangles->indices, count, positions,
                                      triangles->vertex_count, stride, stride);
    return count;
}

/* Collapsing takes time for every vertex, used or not, so it works on a copy of those that are. */
typedef struct used_vertices {
    float (*positions)[3];
    uint32_t *originals;
    uint32_t count;
} used_vertices;

static bool renumber(const mesh *triangles, uint32_t *indices, size_t count, used_vertices *used,
                     veneer_error *error) {
    uint32_t *numbers = memory_try(triangles->vertex_count, sizeof *numbers, error); /* from 1 */
    used->positions = memory_try(count, sizeof *used->positions, error);
    used->originals = memory_try(count, sizeof *used->originals, error);
    bool ready = numbers && used->positions && used->originals;
    for (size_t i = 0; ready && i < count; i++) {
        if (!numbers[indices[i]]) {
            memcpy(used->positions[used->count], triangles->positions[indices[i]],
                   sizeof(float[3]));
            used->originals[used->count++] = indices[i];
            numbers[indices[i]] = used->count;
        }
        indices[i] = numbers[indices[i]] - 1;
    }
    free(numbers);
    return ready;
}

bool mesh_simplify(const mesh *triangles, coarse_levels *made, veneer_error *error) {
    *made = (coarse_levels){0};
    uint32_t *indices = memory_try(triangles->index_count, sizeof *indices, error);
    size_t count = indices ? join_vertices(triangles, indices) : 0, total = 0;
    used_vertices used = {0};
    if (indices && renumber(triangles, indices, count, &used, error))
        made->indices = memory_try(COARSE_LEVELS * count, sizeof *indices, error);
    for (int level = 0; made->indices && count && level < COARSE_LEVELS; level++) {
        count = meshopt_simplify(indices, indices, count, *used.positions, used.count,
                                 sizeof *used.positions, 0, mesh_coarse_error(level), 0, NULL);
        meshopt_optimizeVertexCacheFifo(indices, indices, count, used.count, 16);
        for (size_t i = 0; i < count; i++)
            made->indices[total++] = used.originals[indices[i]];
        made->counts[level] = (uint32_t)count;
    }
    free(used.positions);
    free(used.originals);
    free(indices);
    return made->indices != NULL;
}
