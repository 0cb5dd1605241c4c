/* The quick first step of simplifying, which takes out the bulk of a dense mesh's triangles. */
#pragma once

#include "reduce/geometry.h"

/* Leaves about `target` triangles, or more if the mesh is badly tangled. No vertex moves. */
bool thin_mesh(mesh *shape, uint32_t target, veneer_error *error);
