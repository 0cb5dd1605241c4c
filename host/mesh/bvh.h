/* Bounding volume hierarchies (BVHs) for tracing rays, in the form that
 * shaders/host/rays/query.glsl walks without a stack.
 *
 * A BVH is a list of texels in depth-first order. It holds no addresses, so it can be copied to any
 * place in a buffer. The first texel gives the grid that boxes are rounded to: its corner in xyz,
 * and its step in w. In each later texel, w tells the kind:
 *
 *   above zero  A box. Each of xyz has the low side in 16 bits, and the high side above that. A ray
 *               that misses the box skips w texels, and one that hits it goes on to the next.
 *   below zero  An item, whose number is ~w. The rest of the texel is the caller's.
 *   zero        The end.
 */
#pragma once

#include "base/box.h"
#include "base/error.h"

#include <stdint.h>

typedef union bvh_texel {
    int32_t words[4];
    float numbers[4];
} bvh_texel;

/* Zero is none. Free `texels` when done. */
typedef struct bvh {
    bvh_texel *texels;
    size_t count;
    box bounds;
    size_t first_vertex; /* of a mesh: where its vertices begin, after the end */
} bvh;

/* Each item gets a box of its own. Items whose boxes are empty or not finite are left out. */
bool bvh_of_boxes(const box *boxes, uint32_t count, bvh *made, veneer_error *error);

typedef struct bvh_vertex {
    float position[3];
    uint8_t color[4];
} bvh_vertex;

/* Keeps the square roots of a linear colour. */
void bvh_pack_color(const float color[3], uint8_t packed[4]);

/* An item is a triangle, and holds the numbers of its three vertices. A copy of the vertices
 * follows the end. With no `indices`, each three vertices are a triangle. */
bool bvh_of_triangles(const bvh_vertex *vertices, uint32_t vertex_count, const uint32_t *indices,
                      uint32_t triangle_count, bvh *made, veneer_error *error);
