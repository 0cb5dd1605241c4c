/* The outline of a flattened chart, which includes the rims of its holes. */
#pragma once

#include "unwrap/chart.h"

typedef struct segment {
    point2 from, to;
} segment;

typedef ARRAY(segment) segment_list;

/* In no order. Free its `items`. */
segment_list outline_segments(const chart *piece);

/* Whether a chart with no flipped triangle covers some point twice, or has a slit so narrow that
 * its two sides would share texels. */
bool outline_overlaps(const chart *piece);

typedef struct hull_shape {
    double area;          /* of the convex hull */
    double box_area;      /* of the smallest rectangle around the hull */
    point2 box_direction; /* of that rectangle's longer side */
} hull_shape;

hull_shape outline_hull(const segment_list *outline);
