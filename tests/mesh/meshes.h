/* What the tests of meshes share. */
#pragma once

#include "mesh/mesh.h"
#include "mesh/vector.h"
#include "support/support.h"

/* Every array is there and zero, but tangents, the second UV set and colours. */
mesh blank_mesh(uint32_t vertex_count, uint32_t index_count);
double degrees_between(vector a, vector b);
vector tangent_at(const mesh *made, size_t corner);
float sign_at(const mesh *made, size_t corner);
/* Not normalised. */
vector face_normal(const mesh *made, size_t triangle);
/* Unit normals, and unit tangents across them with a sign of 1 or -1. */
void assert_sound_frames(const mesh *made);
