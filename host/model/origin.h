/* Keeping geometry that lies far from the origin out of floats until it is near. */
#pragma once

#include "model/model.h"

#include <math.h>

typedef struct extent {
    double low[3], high[3];
} extent;

#define EXTENT_EMPTY ((extent){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

static inline void extent_include(extent *bounds, const double point[3]) {
    for (int i = 0; i < 3; i++) {
        bounds->low[i] = point[i] < bounds->low[i] ? point[i] : bounds->low[i];
        bounds->high[i] = point[i] > bounds->high[i] ? point[i] : bounds->high[i];
    }
}

void extent_join(extent *bounds, const extent *other);
/* Whether it lies so far away for its size that floats would spoil it. If so, `origin` is a point
 * near its middle that floats hold exactly, and else zero. */
bool extent_is_far(const extent *bounds, double origin[3]);

/* A node's transform in doubles, as the file has it. */
typedef struct exact_translation {
    uint32_t node;
    double translation[3];
    const double *linear; /* the three rows of its rotation and scale, or NULL to use its floats */
} exact_translation;

/* Gives a model that lies far away the root that `recentred` describes. Nodes that are not listed,
 * in their order, have their own floats. */
bool origin_recentre(model *made, const exact_translation *exact, size_t exact_count,
                     veneer_error *error);
