/* Recentring. Geometry that lies far from the origin would lose its detail in floats, so it is kept
 * in doubles until it has been moved near the origin. */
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
/* Returns whether the bounds lie so far away, for their size, that floats would lose detail. If
 * they do, `origin` gets a point near their middle that floats hold exactly. Otherwise it gets
 * zero. */
bool extent_is_far(const extent *bounds, double origin[3]);

/* A node's transform in doubles, as the file has it. */
typedef struct exact_translation {
    uint32_t node;
    double translation[3];
    const double *linear; /* the three rows of its rotation and scale, or NULL to use its floats */
} exact_translation;

/* If the model lies far away, gives it the root that `recentred` describes. `exact` is in the order
 * of the nodes. A node that it does not list uses its own float transform. */
bool origin_recentre(model *made, const exact_translation *exact, size_t exact_count,
                     veneer_error *error);
