/* The normals that a mesh would have with no hard edge. */
#pragma once

#include "base/error.h"

/* One for each corner of `count / 3` triangles, weighted by angle over all that meet there. It may
 * be written over `positions`. */
bool smooth_normals(float (*positions)[3], uint32_t count, float (*normals)[3],
                    veneer_error *error);
