#include "base/memory.h"
#include "mesh/generators.h"

#include <meshoptimizer.h>
#include <string.h>

enum { MANY_TRIANGLES = 100000, CACHE_VERTICES = 16 };

static int8_t sign_at(const mesh *triangles, int uv_set, size_t first_corner) {
    return uv_area(triangles->uvs[uv_set], triangles->indices + first_corner) < 0 ? -1 : 1;
}

/* Gives each vertex the sign of its first triangle. Returns how many corners disagree. */
static size_t claim_signs(mesh *triangles, int uv_set) {
    size_t disputes = 0;
    for (size_t first = 0; first < triangles->index_count; first += 3) {
        int8_t sign = sign_at(triangles, uv_set, first);
        for (size_t corner = first; corner < first + 3; corner++) {
            int8_t *held = &triangles->uv_signs[triangles->indices[corner]];
            disputes += *held == -sign;
            if (!*held)
                *held = sign;
        }
    }
    for (size_t vertex = 0; vertex < triangles->vertex_count; vertex++)
        if (!triangles->uv_signs[vertex])
            triangles->uv_signs[vertex] = 1;
    return disputes;
}

static bool mark_uv_signs(mesh *triangles, int uv_set, veneer_error *error) {
    free(triangles->uv_signs);
    triangles->uv_signs = memory_try(triangles->vertex_count, 1, error);
    if (!triangles->uv_signs)
        return false;
    if (!triangles->uvs[uv_set]) {
        memset(triangles->uv_signs, 1, triangles->vertex_count);
        return true;
    }
    size_t disputes = claim_signs(triangles, uv_set);
    if (!disputes)
        return true;
    uint32_t *copies = memory_try(triangles->vertex_count, sizeof *copies, error);
    bool ready = copies && vertices_reserve(triangles, disputes, error);
    for (size_t first = 0; ready && first < triangles->index_count; first += 3) {
        int8_t sign = sign_at(triangles, uv_set, first);
        for (size_t corner = first; corner < first + 3; corner++) {
            uint32_t vertex = triangles->indices[corner];
            if (triangles->uv_signs[vertex] == sign)
                continue;
            if (!copies[vertex])
                copies[vertex] = vertices_append(triangles, vertex);
            triangles->uv_signs[copies[vertex]] = sign;
            triangles->indices[corner] = copies[vertex];
        }
    }
    free(copies);
    return ready;
}

/* meshoptimizer visits all of a vertex's triangles at each step, which is quadratic around a hub.
 * This is the sum of those visits, against that of a mesh with 64 triangles at each vertex. */
static bool has_hubs(const mesh *triangles, bool *found, veneer_error *error) {
    uint32_t *valences = memory_try(triangles->vertex_count, sizeof *valences, error);
    if (!valences)
        return false;
    uint64_t visits = 0;
    for (size_t corner = 0; corner < triangles->index_count; corner++)
        visits += valences[triangles->indices[corner]]++;
    free(valences);
    *found = visits > (uint64_t)triangles->index_count * 32;
    return true;
}

/* No order helps triangles that hardly do. */
static bool shares_vertices(const mesh *triangles) {
    return triangles->vertex_count < triangles->index_count / 10 * 9;
}

bool mesh_is_plain(const mesh *triangles) {
    return triangles->normals && !triangles->uvs[0] && !triangles->uvs[1] && !triangles->tangents &&
           !shares_vertices(triangles);
}

bool mesh_prepare(mesh *triangles, tangent_source source, int uv_set, bool reorder,
                  veneer_error *error) {
    if (!mesh_make_tangents(triangles, source, uv_set, error))
        return false;
    free(triangles->quads);
    triangles->quads = NULL;
    reorder &= shares_vertices(triangles);
    bool hubs = false;
    if (!mark_uv_signs(triangles, uv_set, error) || (reorder && !has_hubs(triangles, &hubs, error)))
        return false;
    if (!reorder || hubs)
        return true;
    /* The second is a third of the work, for an order that is nearly as good. */
    if (triangles->index_count < 3 * MANY_TRIANGLES)
        meshopt_optimizeVertexCache(triangles->indices, triangles->indices, triangles->index_count,
                                    triangles->vertex_count);
    else
        meshopt_optimizeVertexCacheFifo(triangles->indices, triangles->indices,
                                        triangles->index_count, triangles->vertex_count,
                                        CACHE_VERTICES);
    return vertices_compact(triangles, error);
}
