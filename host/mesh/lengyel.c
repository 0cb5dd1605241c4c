/* Lengyel, "Computing Tangent Space Basis Vectors for an Arbitrary Mesh", 2001. */
#include "base/memory.h"
#include "mesh/generators.h"

typedef struct slope_sums {
    mesh *triangles;
    vector (*of_vertex)[2]; /* dP/du and dP/dv */
} slope_sums;

static void finish_range(void *shared, size_t first, size_t end) {
    const slope_sums *sums = shared;
    for (size_t vertex = first; vertex < end; vertex++) {
        vector normal = vector_load(sums->triangles->normals[vertex]);
        vector tangent = vector_unit(vector_across(sums->of_vertex[vertex][0], normal));
        double side = vector_dot(vector_cross(normal, tangent), sums->of_vertex[vertex][1]);
        vector_store(tangent, sums->triangles->tangents[vertex]);
        sums->triangles->tangents[vertex][3] = side < 0 ? -1 : 1;
    }
}

bool tangents_lengyel(mesh *triangles, int uv_set, veneer_error *error) {
    slope_sums sums = {triangles, memory_try(triangles->vertex_count, sizeof(vector[2]), error)};
    if (!sums.of_vertex)
        return false;
    for (size_t corner = 0; corner < triangles->index_count; corner += 3) {
        const uint32_t *vertices = triangles->indices + corner;
        double area = uv_area(triangles->uvs[uv_set], vertices);
        for (int axis = 0; area != 0 && axis < 2; axis++) {
            vector slope = vector_scale(uv_slope(triangles, uv_set, vertices, axis), 1 / area);
            for (int i = 0; i < 3; i++) {
                vector *sum = &sums.of_vertex[vertices[i]][axis];
                *sum = vector_add(*sum, slope, 1);
            }
        }
    }
    mesh_for_ranges(triangles->vertex_count, finish_range, &sums);
    free(sums.of_vertex);
    return true;
}
