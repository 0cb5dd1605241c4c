/* Axis-aligned boxes. */
#pragma once

#include "base/affine.h"

#include <cglm/vec3.h>

typedef struct box {
    float low[3], high[3];
} box;

#define BOX_EMPTY ((box){{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}})

static inline bool box_is_empty(const box *bounds) {
    return bounds->low[0] > bounds->high[0];
}

static inline void box_include(box *whole, const float low[3], const float high[3]) {
    glm_vec3_minv((float *)low, whole->low, whole->low);
    glm_vec3_maxv((float *)high, whole->high, whole->high);
}

static inline void box_centre(const box *bounds, float centre[3]) {
    glm_vec3_center((float *)bounds->low, (float *)bounds->high, centre);
}

static inline float box_longest_side(const box *bounds) {
    float sides[3];
    glm_vec3_sub((float *)bounds->high, (float *)bounds->low, sides);
    return glm_vec3_max(sides);
}

/* Bits 0 to 2 of `corner` choose the high side of X, Y and Z. */
static inline void box_corner(const box *bounds, int corner, float point[3]) {
    for (int i = 0; i < 3; i++)
        point[i] = corner >> i & 1 ? bounds->high[i] : bounds->low[i];
}

/* The box around a local box that was widened by `margin` and then transformed. */
static inline box box_transform(const box *local, float margin, const affine *transform) {
    box moved;
#pragma GCC unroll 3
    for (int row = 0; row < 3; row++) {
        float centre = transform->rows[row][3], reach = 0;
#pragma GCC unroll 3
        for (int i = 0; i < 3; i++) {
            centre += transform->rows[row][i] * (local->low[i] + local->high[i]) / 2;
            reach +=
                fabsf(transform->rows[row][i]) * ((local->high[i] - local->low[i]) / 2 + margin);
        }
        moved.low[row] = centre - reach;
        moved.high[row] = centre + reach;
    }
    return moved;
}

/* Zero for a point inside. */
static inline float box_distance_to(const box *bounds, const float point[3]) {
    float squared = 0;
    for (int i = 0; i < 3; i++) {
        float outside = fmaxf(fmaxf(bounds->low[i] - point[i], point[i] - bounds->high[i]), 0);
        squared += outside * outside;
    }
    return sqrtf(squared);
}
