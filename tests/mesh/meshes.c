#include "mesh/meshes.h"

#include "base/memory.h"

mesh blank_mesh(uint32_t vertex_count, uint32_t index_count) {
    return (mesh){.vertex_count = vertex_count,
                  .index_count = index_count,
                  .indices = memory_take(index_count, sizeof(uint32_t)),
                  .positions = memory_take(vertex_count, sizeof(float[3])),
                  .normals = memory_take(vertex_count, sizeof(float[3])),
                  .uvs = {memory_take(vertex_count, sizeof(float[2]))}};
}

double degrees_between(vector a, vector b) {
    vector across = vector_cross(a, b);
    return atan2(sqrt(vector_dot(across, across)), vector_dot(a, b)) * 180 / M_PI;
}

vector tangent_at(const mesh *made, size_t corner) {
    return vector_load(made->tangents[made->indices[corner]]);
}

float sign_at(const mesh *made, size_t corner) {
    return made->tangents[made->indices[corner]][3];
}

vector face_normal(const mesh *made, size_t triangle) {
    const uint32_t *corners = made->indices + 3 * triangle;
    const float *first = made->positions[corners[0]];
    return vector_cross(vector_between(first, made->positions[corners[1]]),
                        vector_between(first, made->positions[corners[2]]));
}

void assert_sound_frames(const mesh *made) {
    for (size_t corner = 0; corner < made->index_count; corner++) {
        assert_true(made->indices[corner] < made->vertex_count);
        vector normal = vector_load(made->normals[made->indices[corner]]);
        vector tangent = tangent_at(made, corner);
        assert_near(vector_dot(normal, normal), 1, 1e-5);
        assert_near(vector_dot(tangent, tangent), 1, 1e-5);
        assert_near(vector_dot(tangent, normal), 0, 1e-3);
        assert_near(fabsf(sign_at(made, corner)), 1, 0);
    }
}
