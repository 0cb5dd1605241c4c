/* Normals from triangles, weighted by angle (Thürmer and Wüthrich, "Computing Vertex Normals from
 * Polygonal Facets", 1998). */
#include "base/memory.h"
#include "mesh/vector.h"
#include "mesh/vertices.h"

/* Returns whether every normal has a direction. */
static bool normalize(mesh *triangles) {
    bool whole = true;
    for (size_t vertex = 0; vertex < triangles->vertex_count; vertex++) {
        vector normal = vector_load(triangles->normals[vertex]);
        if (fabs(vector_dot(normal, normal) - 1) > 1e-6)
            vector_store(vector_unit(normal), triangles->normals[vertex]);
        whole &= !vector_is_zero(normal);
    }
    return whole;
}

/* Gives each corner a vertex of its own. */
static bool separate(mesh *triangles, veneer_error *error) {
    if (!vertices_gather(triangles, triangles->indices, triangles->index_count, error))
        return false;
    for (uint32_t corner = 0; corner < triangles->index_count; corner++)
        triangles->indices[corner] = corner;
    return true;
}

/* Of a mesh whose corners are separate. */
static vector face_normal(const mesh *triangles, uint32_t corner) {
    float(*at)[3] = triangles->positions + (corner - corner % 3);
    return vector_unit(vector_cross(vector_between(at[0], at[1]), vector_between(at[0], at[2])));
}

/* Fills the zero normals, except where the triangles at a position cancel out. */
static bool fill_smooth(mesh *triangles, veneer_error *error) {
    float(*at)[3] = triangles->positions;
    uint32_t count = triangles->vertex_count;
    uint32_t *twins = vertices_find_twins(&(mesh){.vertex_count = count, .positions = at}, error);
    float(*sums)[3] = twins ? memory_try(count, sizeof *sums, error) : NULL;
    bool ready = sums != NULL;
    for (uint32_t i = 0; ready && i < count; i++) {
        double angle = vector_angle(vector_between(at[i], at[corner_next(i)]),
                                    vector_between(at[i], at[corner_previous(i)]));
        float *sum = sums[twins[i]];
        vector_store(vector_add(vector_load(sum), face_normal(triangles, i), angle), sum);
    }
    for (uint32_t i = 0; ready && i < count; i++) {
        vector sum = vector_load(sums[twins[i]]);
        if (vector_is_zero(vector_load(triangles->normals[i])) && vector_dot(sum, sum) > 1e-10)
            vector_store(vector_unit(sum), triangles->normals[i]);
    }
    free(twins);
    free(sums);
    return ready;
}

bool mesh_make_normals(mesh *triangles, bool smooth, veneer_error *error) {
    if (triangles->normals && normalize(triangles))
        return true;
    if (!separate(triangles, error))
        return false;
    if (!triangles->normals)
        triangles->normals = memory_try(triangles->vertex_count, sizeof(float[3]), error);
    if (!triangles->normals || (smooth && !fill_smooth(triangles, error)))
        return false;
    for (uint32_t corner = 0; corner < triangles->index_count; corner++) {
        if (!vector_is_zero(vector_load(triangles->normals[corner])))
            continue;
        vector normal = face_normal(triangles, corner);
        vector_store(vector_is_zero(normal) ? (vector){0, 0, 1} : normal,
                     triangles->normals[corner]);
    }
    return mesh_weld(triangles, error);
}
