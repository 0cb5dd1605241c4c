/* Repairs to each piece of a mesh, which is a set of triangles joined by shared edges. */
#pragma once

#include "reduce/geometry.h"
#include "reduce/repairs.h"

/* Winds each piece the way that most of its area is wound.
 * Removes the pieces that are smaller than `detail_size`. */
bool pieces_orient_and_drop(mesh *shape, const uint32_t *opposites, double detail_size,
                            repairs *made, veneer_error *error);
