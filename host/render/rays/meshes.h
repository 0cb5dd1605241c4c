/* The meshes of the ray scene, which its objects share, and which stay while those move. */
#pragma once

#include "render/renderer.h"

/* How many texels of attributes a mesh has for each vertex. */
enum { MESH_STRIDE = 3 };

/* Gives each object that is not captured its mesh's BVH, which is built if need be, and its
 * addresses. `placed` gets the meshes, and `address` is moved past them. */
bool ray_meshes_place(const frame *current, unsigned needs, placed_meshes *placed, size_t *address,
                      veneer_error *error);
/* Writes those that the buffer does not hold in the same place already. */
bool ray_meshes_upload(const frame *current, const placed_meshes *placed, veneer_error *error);
