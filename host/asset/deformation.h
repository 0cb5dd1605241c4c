/* A mesh's skin and morph targets in the form that shaders/host/deform.glsl reads. */
#pragma once

#include "mesh/deformation.h"

/* Floats are stored as their bits. */
typedef struct deform_texel {
    uint32_t words[4];
} deform_texel;

/* First a texel for each vertex: where its data begins, how many texels of two joints and weights
 * it has, how many morph moves of three texels follow those, and whether it is flat. A flat
 * triangle has three vertices in a row to itself, and their data begins with their position. */
typedef ARRAY(deform_texel) deform_texels;

/* `ready` is the bind mesh, prepared with those tangents, and is finished here. */
bool deformation_pack(const deformable *source, mesh *ready, tangent_source tangents, int uv_set,
                      deform_texels *packed, veneer_error *error);
