/* A mesh's large, flat-shaded triangles, such as its walls. render/shadow_walls.h needs them. */
#pragma once

#include "mesh/mesh.h"

typedef struct flat_face {
    float corners[3][3];
    float size; /* its longest edge */
} flat_face;

typedef struct flat_faces {
    flat_face *items; /* from malloc, the largest first */
    uint32_t count;
} flat_faces;

/* Finds those that are at least `min_size`, up to a limit on their number. */
bool mesh_find_flat_faces(const mesh *triangles, float min_size, flat_faces *found,
                          veneer_error *error);
