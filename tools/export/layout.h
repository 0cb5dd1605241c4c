/* Whether the UVs that meshes already have can hold a material that depends on more than UVs. */
#pragma once

#include "export/probe.h"

typedef struct layout_member {
    uint32_t object;
    const mesh *triangles;
    const probe *points; /* on those triangles */
    const look *looks;   /* at those points */
} layout_member;

typedef enum layout_fault {
    LAYOUT_SOUND,
    LAYOUT_MISSING,
    LAYOUT_COLLAPSED, /* faces have next to no area in UV space */
    LAYOUT_TILING,
    LAYOUT_OVERLAPPING /* where the material differs; mirrored halves that look alike are sound */
} layout_fault;

/* Judges the first UV set of meshes that are to share one map. */
bool layout_check(const look_reader *reader, const layout_member *members, size_t count,
                  layout_fault *fault, veneer_error *error);

/* A triangle's first UVs, moved by whole repeats so that its middle is in the unit square. */
static inline void layout_corners(const mesh *triangles, size_t triangle, float corners[3][2]) {
    for (int axis = 0; axis < 2; axis++) {
        for (int i = 0; i < 3; i++)
            corners[i][axis] = triangles->uvs[0][triangles->indices[3 * triangle + i]][axis];
        float repeat = floorf((corners[0][axis] + corners[1][axis] + corners[2][axis]) / 3);
        for (int i = 0; i < 3; i++)
            corners[i][axis] -= repeat;
    }
}

/* Twice the signed area of a triangle in the plane. */
static inline double layout_cross(const float a[2], const float b[2], const float c[2]) {
    return ((double)b[0] - a[0]) * ((double)c[1] - a[1]) -
           ((double)b[1] - a[1]) * ((double)c[0] - a[0]);
}

/* The place in the triangle that has these weights. */
static inline void layout_place(const mesh *triangles, size_t triangle, const float weights[3],
                                float place[2]) {
    float corners[3][2];
    layout_corners(triangles, triangle, corners);
    for (int axis = 0; axis < 2; axis++)
        place[axis] = weights[0] * corners[0][axis] + weights[1] * corners[1][axis] +
                      weights[2] * corners[2][axis];
}
