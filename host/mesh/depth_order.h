/* A mesh's triangles from far to near, for blending. */
#pragma once

#include "base/sort.h"
#include "mesh/mesh.h"

typedef struct depth_order depth_order;

/* Whether back faces and then front faces is the right order from everywhere, as it is for a convex
 * or flat mesh. Dents too shallow to hide anything may pass. */
bool mesh_is_convex(const mesh *triangles);

depth_order *depth_order_make(const mesh *triangles, veneer_error *error);
/* Accepts NULL. */
void depth_order_free(depth_order *order);

/* Writes the mesh's `indices` to `sorted` in the order for `eye`, which is in the mesh's space: a
 * point with w 1, or a direction toward the eye with w 0. `spare` has two items for each triangle.
 */
void depth_order_write(const depth_order *order, const float eye[4], const uint32_t *indices,
                       sort_item *spare, uint32_t *sorted);
