/* The careful last step of simplifying, which moves vertices and keeps the surface manifold. */
#pragma once

#include "reduce/geometry.h"

/* Leaves at most `target` triangles. `importances` scale the error near each vertex, and are
 * overwritten. */
bool collapse_edges(mesh *shape, float *importances, uint32_t target, veneer_error *error);
