/* Which triangles share an edge. A corner also names the edge that runs from it to the next corner
 * of its triangle. */
#pragma once

#include "mesh/vertices.h"

#define NO_CORNER UINT32_MAX

/* For each corner, the only other corner whose edge has the same two vertices. It is NO_CORNER on
 * a border, where three or more triangles meet, and on a triangle that repeats a vertex. The two
 * edges run the same way if one triangle is flipped. Reads only the indices. Free the result. */
uint32_t *adjacency_find(const mesh *triangles, veneer_error *error);

/* Whether the triangle uses a vertex twice. */
static inline bool triangle_is_collapsed(const uint32_t vertices[3]) {
    return vertices[0] == vertices[1] || vertices[1] == vertices[2] || vertices[2] == vertices[0];
}
