/* Choosing between a file's tangents and generated ones, and making sure that all are usable. */
#include "mesh/generators.h"

#include "base/memory.h"

#include <assert.h>
#include <string.h>

static bool is_usable(const float tangent[4], const float normal[3]) {
    vector along = vector_load(tangent), across = vector_across(along, vector_load(normal));
    return vector_dot(across, across) > 1e-8 * vector_dot(along, along);
}

void mesh_any_tangent(const float normal[3], float tangent[3]) {
    vector axis = fabsf(normal[0]) < 0.9 ? (vector){1, 0, 0} : (vector){0, 0, -normal[0]};
    vector_store(vector_unit(vector_across(axis, vector_load(normal))), tangent);
}

static void finish_range(void *shared, size_t first, size_t end) {
    const mesh *triangles = shared;
    for (size_t vertex = first; vertex < end; vertex++) {
        float *tangent = triangles->tangents[vertex];
        if (is_usable(tangent, triangles->normals[vertex]))
            vector_store(vector_unit(vector_load(tangent)), tangent);
        else
            mesh_any_tangent(triangles->normals[vertex], tangent);
        tangent[3] = tangent[3] < 0 ? -1 : 1;
    }
}

/* Where slopes cancel or lie along the normal, a generator is left with rounding errors. */
static void straighten_range(void *shared, size_t first, size_t end) {
    const mesh *triangles = shared;
    for (size_t vertex = first; vertex < end; vertex++) {
        float *tangent = triangles->tangents[vertex];
        vector across =
            vector_across(vector_load(tangent), vector_load(triangles->normals[vertex]));
        vector_store(vector_dot(across, across) > 0.25 ? across : (vector){0}, tangent);
    }
}

static bool generate(mesh *triangles, tangent_source source, int uv_set, veneer_error *error) {
    free(triangles->tangents);
    triangles->tangents = memory_try(triangles->vertex_count, sizeof(float[4]), error);
    if (!triangles->tangents || !triangles->uvs[uv_set])
        return triangles->tangents != NULL;
    bool done = source == TANGENTS_LENGYEL ? tangents_lengyel(triangles, uv_set, error)
                : triangles->quads         ? tangents_on_quads(triangles, uv_set, error)
                                           : tangents_mikktspace(triangles, uv_set, error);
    if (done)
        mesh_for_ranges(triangles->vertex_count, straighten_range, triangles);
    return done;
}

/* Generates tangents only for the vertices whose own are zero or lie along the normal. */
static bool mend(mesh *triangles, int uv_set, veneer_error *error) {
    uint32_t usable = 0;
    while (usable < triangles->vertex_count &&
           is_usable(triangles->tangents[usable], triangles->normals[usable]))
        usable++;
    if (usable == triangles->vertex_count)
        return true;
    mesh given;
    if (!mesh_copy(triangles, &given, error))
        return false;
    bool done = generate(triangles, TANGENTS_MIKKTSPACE, uv_set, error);
    for (size_t corner = 0; done && corner < given.index_count; corner++) {
        uint32_t vertex = given.indices[corner];
        if (is_usable(given.tangents[vertex], given.normals[vertex]))
            memcpy(triangles->tangents[triangles->indices[corner]], given.tangents[vertex],
                   sizeof(float[4]));
    }
    mesh_free(&given);
    return done;
}

bool mesh_make_tangents(mesh *triangles, tangent_source source, int uv_set, veneer_error *error) {
    assert(uv_set == 0 || uv_set == 1);
    if (!mesh_make_normals(triangles, false, error))
        return false;
    bool keep = source == TANGENTS_AUTO && triangles->tangents;
    if (!(keep ? mend(triangles, uv_set, error) : generate(triangles, source, uv_set, error)))
        return false;
    mesh_for_ranges(triangles->vertex_count, finish_range, triangles);
    return true;
}
