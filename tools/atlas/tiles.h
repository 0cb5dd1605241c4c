/* Which UDIM tile a triangle lies in. */
#pragma once

#include "base/udim.h"
#include "mesh/mesh.h"

/* Zero if it crosses a tile's border or lies beyond the tiles. */
int udim_of_triangle(const mesh *triangles, int uv_set, uint32_t triangle);
