/* Lays a chart in the plane. */
#pragma once

#include "unwrap/chart.h"

typedef struct flattening {
    /* The mean symmetric Dirichlet energy, scaled so that 0 is no stretch. It is about twice the
     * squared relative error of lengths. Infinite if a triangle is flipped or badly stretched, or
     * the chart overlaps itself. */
    double distortion;
    bool planar; /* the chart was so flat that it was simply projected */
} flattening;

/* Fills the chart's `uvs` and `area`. Gives up early if the distortion is far above `limit`. */
flattening chart_flatten(const surface *whole, chart *piece, double limit);
