/* The ray scene: the scene's triangles in the form that shaders trace rays against.
 *
 * It is one buffer of texels, in which addresses count texels. shaders/host/rays/scene.glsl reads
 * it.
 *
 *   The header    The addresses of the objects' BVH, and of their records.
 *   The meshes    For each mesh, its BVH (mesh/bvh.h), which all its objects share. Where materials
 *                 are to be run at hits, its attributes follow: a texel of indices for each
 *                 triangle, and then three texels for each vertex. Those hold its normal and
 *                 tangent, its two sets of UVs, and its colour.
 *   The captures  The same for each object whose shape the GPU settles: see rays/capture.h.
 *   The objects   A BVH of the objects, and a record for each.
 *   The maps      See rays/surface_maps.h.
 *
 * It is a cache, as shadow maps are. When anything moves, all but the meshes are made again. */
#pragma once

#include "render/renderer.h"

/* A pass: brings the ray scene up to date, and binds it. */
bool ray_scene_update(const frame *current, veneer_error *error);
void ray_scene_destroy(ray_scene *self);
