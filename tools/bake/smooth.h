/* The normals that a mesh would have with no hard edge. */
#pragma once

#include "base/error.h"

/* One for each corner of `count / 3` triangles, weighted by angle over all that meet there. `quads`
 * is as a mesh's. They may be written over `positions`. */
bool smooth_normals(float (*positions)[3], uint32_t count, const bool *quads, float (*normals)[3],
                    veneer_error *error);
