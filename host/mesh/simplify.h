/* A mesh's shape in few triangles, for views too coarse to show more. */
#pragma once

#include "mesh/mesh.h"

/* Writes triangles of the same vertices that stray from the surface by at most `error` of the
 * mesh's size, and returns how many indices that took. `indices` has room for as many as the
 * mesh's. */
size_t mesh_simplify(const mesh *triangles, float error, uint32_t *indices);
