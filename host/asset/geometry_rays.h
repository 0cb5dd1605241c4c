/* What tracing rays needs of a geometry. Each is worked out the first time, and kept with it. */
#pragma once

#include "asset/geometry.h"

/* Fills its `shape`. */
bool geometry_make_bvh(geometry *packed, veneer_error *error);
/* Whether a good part of its area faces one way, as a floor's or a table's does. */
bool geometry_has_flat_side(geometry *packed);
