/* Repairs what is wrong with scans, so that the mesh can be simplified as one surface. */
#pragma once

#include "reduce/geometry.h"
#include "reduce/repairs.h"

/* Closes hairline cracks, removes duplicate triangles, turns flipped ones to agree with their
 * neighbours, fills holes and drops loose pieces that are smaller than `detail_size`. */
bool clean_mesh(mesh *shape, double detail_size, repairs *made, veneer_error *error);
