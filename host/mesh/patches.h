/* A mesh as patches for tessellation that cannot crack.
 *
 * At a UV seam or a hard edge, the triangles on the two sides have different vertices, which a
 * displacement would pull apart. So one triangle owns each edge, one vertex owns each position, and
 * every patch knows those owners. See McDonald, "Tessellation on Any Budget" (GDC 2011). */
#pragma once

#include "mesh/mesh.h"

/* A patch lists the triangle's three vertices. Then, for the edge opposite each corner, come the
 * owner's vertices at the next corner and at the one after. Last come the three corners' owners. */
enum { PATCH_SIZE = 12 };

typedef struct patch_list {
    uint32_t *indices; /* from malloc */
    uint32_t index_count;
    /* A GPU cuts an edge into at most 64 parts, which is too few for a coarse mesh. So each patch
     * is drawn as `splits` times `splits` pieces. This is a power of two. */
    uint32_t splits;
} patch_list;

bool mesh_make_patches(const mesh *triangles, patch_list *made, veneer_error *error);
