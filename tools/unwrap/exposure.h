/* How much each part of a mesh is seen from outside. */
#pragma once

#include "mesh/mesh.h"

/* For each vertex, from 0 if no view shows it to about 1 on an open, convex surface. Views from
 * below count for less. Reads only the positions and indices. Free the result. */
float *exposure_measure(const mesh *triangles, veneer_error *error);
