/* Where on a mesh an error in the shape would show the most. */
#pragma once

#include "reduce/geometry.h"

/* A positive weight for each vertex. Free the result. */
float *importance_measure(const mesh *shape, veneer_error *error);
