/* How far the smooth surface that a mesh's normals describe may rise above its flat triangles.
 * Shadows are looked up from that height, so that the triangles do not shadow each other where the
 * smooth surface is lit. Hanika's "Hacking the Shadow Terminator" (2021) does so for rays. */
#pragma once

#include "mesh/mesh.h"

/* For each vertex, the largest bulge of its triangles. That is twice the height of a circular arc
 * over the triangle's most curved edge, and zero if the triangle is flat or concave. Free it. */
float *mesh_bulges(const mesh *triangles, veneer_error *error);
