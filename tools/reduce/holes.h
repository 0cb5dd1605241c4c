/* Fills the holes that are too small for a low-poly to keep. */
#pragma once

#include "reduce/geometry.h"

/* Appends a fan of triangles over each hole that is smaller than `detail_size`, and adds the number
 * of those to `filled_count`. */
bool holes_fill(mesh *shape, const uint32_t *opposites, double detail_size, uint32_t *filled_count,
                veneer_error *error);
