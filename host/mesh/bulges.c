#include "mesh/bulges.h"

#include "base/memory.h"

#include <cglm/vec3.h>

/* How far the lowest of a triangle's corners lies under the tangent plane of another corner. */
static float depth_under_tangent_planes(const mesh *triangles, const uint32_t corners[3]) {
    float depth = 0;
    for (int i = 0; i < 3; i++) {
        uint32_t from = corners[i], to = corners[(i + 1) % 3];
        vec3 edge;
        glm_vec3_sub(triangles->positions[to], triangles->positions[from], edge);
        depth = glm_max(depth, glm_max(glm_vec3_dot(triangles->normals[to], edge),
                                       -glm_vec3_dot(triangles->normals[from], edge)));
    }
    return depth;
}

float *mesh_bulges(const mesh *triangles, veneer_error *error) {
    float *bulges = memory_try(triangles->vertex_count, sizeof *bulges, error);
    for (uint32_t first = 0; bulges && first < triangles->index_count; first += 3) {
        const uint32_t *corners = triangles->indices + first;
        float bulge = depth_under_tangent_planes(triangles, corners) / 2;
        for (int i = 0; i < 3; i++)
            bulges[corners[i]] = glm_max(bulges[corners[i]], bulge);
    }
    return bulges;
}
