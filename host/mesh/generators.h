/* Within mesh/: the tangent generators. Each fills `tangents`, which starts as zeros, and leaves
 * zeros where the UVs give no direction. */
#pragma once

#include "mesh/vector.h"
#include "mesh/vertices.h"

bool tangents_mikktspace(mesh *triangles, int uv_set, veneer_error *error);
/* The same for a mesh that has `quads`. */
bool tangents_on_quads(mesh *triangles, int uv_set, veneer_error *error);
bool tangents_lengyel(mesh *triangles, int uv_set, veneer_error *error);

/* What a triangle adds to the MikkTSpace tangent at one of its corners. `out` and `back` are its
 * edges from there, and `along_u` is its dP/du, of any length. */
static inline vector mikktspace_corner_tangent(vector along_u, vector normal, vector out,
                                               vector back) {
    double angle = vector_angle(vector_across(out, normal), vector_across(back, normal));
    return vector_scale(vector_unit(vector_across(along_u, normal)), angle);
}

static inline bool same_point(const float a[3], const float b[3]) {
    return a[0] == b[0] && a[1] == b[1] && a[2] == b[2];
}

/* Whether two of a triangle's corners share a position. */
static inline bool is_collapsed(const mesh *triangles, const uint32_t vertices[3]) {
    const float *a = triangles->positions[vertices[0]], *b = triangles->positions[vertices[1]],
                *c = triangles->positions[vertices[2]];
    return same_point(a, b) || same_point(b, c) || same_point(c, a);
}

/* Twice a triangle's signed area in UV space. */
static inline double uv_area(float (*uvs)[2], const uint32_t vertices[3]) {
    const float *a = uvs[vertices[0]], *b = uvs[vertices[1]], *c = uvs[vertices[2]];
    return ((double)b[0] - a[0]) * ((double)c[1] - a[1]) -
           ((double)b[1] - a[1]) * ((double)c[0] - a[0]);
}

/* A triangle's dP/du (axis 0) or dP/dv (axis 1), times its uv_area. */
static inline vector uv_slope(const mesh *triangles, int uv_set, const uint32_t vertices[3],
                              int axis) {
    float(*uvs)[2] = triangles->uvs[uv_set], (*at)[3] = triangles->positions;
    double sign = axis ? -1 : 1, origin = uvs[vertices[0]][!axis];
    vector first = vector_between(at[vertices[0]], at[vertices[1]]);
    vector second = vector_between(at[vertices[0]], at[vertices[2]]);
    return vector_add(vector_scale(first, sign * (uvs[vertices[2]][!axis] - origin)), second,
                      -sign * (uvs[vertices[1]][!axis] - origin));
}
