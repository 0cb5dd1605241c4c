/* A triangle as it lies on a map, and its tangent frames. */
#pragma once

#include "atlas/geometry.h"

#include <stdint.h>

typedef enum map_basis {
    BASIS_FILE,                  /* the file's tangents if it has any, else MikkTSpace */
    BASIS_MIKKTSPACE,            /* the bitangent is made per pixel, as in Veneer and Blender */
    BASIS_MIKKTSPACE_VERTEX,     /* the bitangent is made per vertex */
    BASIS_MIKKTSPACE_ORTHOGONAL, /* the frame is made orthonormal per pixel */
    BASIS_LENGYEL,
    BASIS_COUNT
} map_basis;

/* Ending with NULL. */
extern const char *const basis_names[BASIS_COUNT + 1];

typedef struct facet {
    float positions[3][3], normals[3][3];
    float corners[3][2];     /* in texels from the map's top left */
    float tangents[3][3][4]; /* for each tangent_source */
    uint32_t part, triangle; /* which of the atlas's parts, and which of its triangles */
    uint32_t chart;          /* the same for facets that are joined in UV space */
    uint32_t island;         /* the same for those joined with no hard edge between them */
    bool mirrored;           /* its UV area is negative */
} facet;

/* The least and the greatest of the corners' coordinates on the map, along X (0) or Y (1). */
static inline double facet_least(const facet *triangle, int axis) {
    const float(*corners)[2] = triangle->corners;
    return lesser(lesser(corners[0][axis], corners[1][axis]), corners[2][axis]);
}

static inline double facet_most(const facet *triangle, int axis) {
    const float(*corners)[2] = triangle->corners;
    return greater(greater(corners[0][axis], corners[1][axis]), corners[2][axis]);
}

/* The face's own normal, of unit length. */
vector facet_normal(const facet *triangle);
/* Twice the area in texels; positive when the corners run counter-clockwise with V up. */
double facet_double_area(const facet *triangle);
/* The barycentric weights of a place on the map. Some are negative if it lies outside. */
void facet_weights(const facet *triangle, double x, double y, double weights[3]);
/* Raises weights to `least` and makes them sum to 1 again. With 0, they lie in the facet. */
void weights_limit(double weights[3], double least);

static inline vector weights_blend(const double weights[3], const float values[3][3]) {
    vector sum = vector_scale(vector_load(values[0]), weights[0]);
    sum = vector_add(sum, vector_load(values[1]), weights[1]);
    return vector_add(sum, vector_load(values[2]), weights[2]);
}

typedef struct frame {
    vector tangent, bitangent, normal;
} frame;

frame facet_frame(const facet *triangle, const double weights[3], map_basis basis);

/* Both give unit vectors. */
vector frame_to_object(const frame *axes, vector in_tangent_space);
vector frame_to_tangent(const frame *axes, vector in_object_space);
