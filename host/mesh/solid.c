#include "base/forest.h"
#include "mesh/mesh.h"
#include "mesh/vector.h"

#include <meshoptimizer.h>
#include <stdlib.h>

/* Any pattern that were left in these would let the edges of a hole cancel out. */
static uint64_t scramble_edge(uint32_t from, uint32_t to) {
    uint64_t bits = (uint64_t)from << 32 | to;
    for (int round = 0; round < 3; round++)
        bits = (bits ^ bits >> 31) * 0x9e3779b97f4a7c15u;
    return bits;
}

/* Each edge adds a number that the same edge, walked the other way, takes off again. */
static bool is_closed(const uint32_t *indices, size_t count) {
    uint64_t unpaired = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t from = indices[i], to = indices[i % 3 == 2 ? i - 2 : i + 1];
        unpaired += scramble_edge(from, to) - scramble_edge(to, from);
    }
    return !unpaired;
}

/* Sums the volume of each connected shell at its root. */
static bool shells_face_outward(const mesh *triangles, const uint32_t *indices, uint32_t *parents,
                                double *volumes) {
    forest_begin(parents, triangles->vertex_count);
    for (size_t i = 0; i < triangles->index_count; i++)
        forest_join(parents, indices[i], indices[i - i % 3]);
    for (size_t i = 0; i < triangles->index_count; i += 3) {
        uint32_t root = forest_root(parents, indices[i]);
        vector corners[3];
        for (size_t k = 0; k < 3; k++)
            corners[k] =
                vector_between(triangles->positions[root], triangles->positions[indices[i + k]]);
        volumes[root] += vector_dot(corners[0], vector_cross(corners[1], corners[2]));
    }
    for (uint32_t v = 0; v < triangles->vertex_count; v++)
        if (volumes[v] < 0)
            return false;
    return true;
}

bool mesh_is_solid(const mesh *triangles) {
    uint32_t *joined = calloc(triangles->index_count, sizeof *joined);
    uint32_t *parents = calloc(triangles->vertex_count, sizeof *parents);
    double *volumes = calloc(triangles->vertex_count, sizeof *volumes);
    /* One vertex at each place, so that seams in the other attributes do not count. */
    if (joined)
        meshopt_generateShadowIndexBuffer(
            joined, triangles->indices, triangles->index_count, triangles->positions,
            triangles->vertex_count, sizeof *triangles->positions, sizeof *triangles->positions);
    bool solid = joined && parents && volumes && is_closed(joined, triangles->index_count) &&
                 shells_face_outward(triangles, joined, parents, volumes);
    free(joined);
    free(parents);
    free(volumes);
    return solid;
}
