/* Normals from faces, weighted by angle (Thürmer and Wüthrich, "Computing Vertex Normals from
 * Polygonal Facets", 1998). */
#include "base/memory.h"
#include "mesh/vector.h"
#include "mesh/vertices.h"

enum { LEAST_UNWELDED_CORNERS = 1 << 16 };

static bool is_missing(const float normal[3]) {
    return normal[0] == 0 && normal[1] == 0 && normal[2] == 0;
}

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

/* That of the quad, for either of its halves. */
static vector face_normal(const mesh *triangles, size_t triangle) {
    const bool *quads = triangles->quads;
    triangle -= quads && triangle && quads[triangle - 1];
    const uint32_t *face = triangles->indices + 3 * triangle;
    uint32_t last = quads && quads[triangle] ? face[5] : face[0];
    float(*at)[3] = triangles->positions;
    return vector_unit(vector_cross(vector_between(at[face[0]], at[face[2]]),
                                    vector_between(at[face[1]], at[last])));
}

static void add_to_corners(const mesh *triangles, uint32_t triangle, const uint32_t *twins,
                           bool own_normals, float (*sums)[3]) {
    const uint32_t *indices = triangles->indices;
    float(*at)[3] = triangles->positions;
    vector normal = face_normal(triangles, triangle);
    for (uint32_t corner = 3 * triangle; corner < 3 * triangle + 3; corner++) {
        const float *tip = at[indices[corner]];
        double angle = vector_angle(vector_between(tip, at[indices[corner_next(corner)]]),
                                    vector_between(tip, at[indices[corner_previous(corner)]]));
        float *sum = sums[twins[indices[corner]]];
        normal = own_normals ? vector_load(triangles->normals[indices[corner]]) : normal;
        vector_store(vector_add(vector_load(sum), normal, angle), sum);
    }
}

/* For each vertex, the sum over its position of the faces' normals, or of the corners' own. */
static float (*sum_at_positions(const mesh *triangles, bool own_normals, veneer_error *error))[3] {
    uint32_t count = triangles->vertex_count;
    uint32_t *twins = vertices_find_twins(
        &(mesh){.vertex_count = count, .positions = triangles->positions}, error);
    float(*sums)[3] = twins ? memory_try(count, sizeof *sums, error) : NULL;
    for (uint32_t i = 0; sums && i < triangles->index_count / 3; i++)
        add_to_corners(triangles, i, twins, own_normals, sums);
    for (uint32_t i = 0; sums && i < count; i++)
        vector_store(vector_load(sums[twins[i]]), sums[i]);
    free(twins);
    return sums;
}

/* Fills the zero normals, except where the faces at a position cancel out. */
static bool fill_smooth(mesh *triangles, veneer_error *error) {
    float(*sums)[3] = sum_at_positions(triangles, false, error);
    bool ready = sums != NULL;
    for (uint32_t i = 0; ready && i < triangles->vertex_count; i++) {
        vector sum = vector_load(sums[i]);
        if (is_missing(triangles->normals[i]) && vector_dot(sum, sum) > 1e-10)
            vector_store(vector_unit(sum), triangles->normals[i]);
    }
    free(sums);
    return ready;
}

float (*mesh_shared_normals(const mesh *triangles, veneer_error *error))[3] {
    float(*sums)[3] = sum_at_positions(triangles, true, error);
    for (uint32_t i = 0; sums && i < triangles->vertex_count; i++) {
        vector sum = vector_load(sums[i]);
        vector_store(vector_dot(sum, sum) > 1e-10 ? vector_unit(sum)
                                                  : vector_load(triangles->normals[i]),
                     sums[i]);
    }
    return sums;
}

bool mesh_separate(mesh *triangles, veneer_error *error) {
    uint32_t apart = 0;
    while (apart < triangles->index_count && triangles->indices[apart] == apart)
        apart++;
    if (apart == triangles->index_count && apart == triangles->vertex_count)
        return true;
    if (!vertices_gather(triangles, triangles->indices, triangles->index_count, error))
        return false;
    for (uint32_t corner = 0; corner < triangles->index_count; corner++)
        triangles->indices[corner] = corner;
    return true;
}

static void fill_flat(void *shared, size_t first, size_t end) {
    const mesh *triangles = shared;
    for (size_t triangle = first; triangle < end; triangle++) {
        vector normal = face_normal(triangles, triangle);
        for (size_t corner = 3 * triangle; corner < 3 * triangle + 3; corner++)
            if (is_missing(triangles->normals[corner]))
                vector_store(vector_is_zero(normal) ? (vector){0, 0, 1} : normal,
                             triangles->normals[corner]);
    }
}

static bool add_normals(mesh *triangles, veneer_error *error) {
    if (!triangles->normals)
        triangles->normals = memory_try(triangles->vertex_count, sizeof(float[3]), error);
    return triangles->normals != NULL;
}

bool mesh_make_normals(mesh *triangles, bool smooth, veneer_error *error) {
    if (triangles->normals && normalize(triangles))
        return true;
    if (smooth && !(add_normals(triangles, error) && fill_smooth(triangles, error)))
        return false;
    if (smooth && normalize(triangles))
        return true;
    /* Flat triangles share next to no vertices, and only tangents would tell the difference. */
    bool worth_welding = triangles->normals || triangles->quads || triangles->uvs[0] ||
                         triangles->index_count < LEAST_UNWELDED_CORNERS;
    if (!mesh_separate(triangles, error) || !add_normals(triangles, error))
        return false;
    mesh_for_ranges(triangles->index_count / 3, fill_flat, triangles);
    return !worth_welding || mesh_weld(triangles, error);
}
