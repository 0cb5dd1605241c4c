/* A mesh's shape in few triangles, for views too coarse to show more. */
#pragma once

#include "mesh/mesh.h"

enum { COARSE_LEVELS = 6 };

/* How far a level's triangles stray from the surface, in the mean, as a part of the mesh's size. */
static inline float mesh_coarse_error(int level) {
    return 0.002f * (float)(1 << level);
}

/* Triangles of the same vertices. Each level's indices follow those of the one before. */
typedef struct coarse_levels {
    uint32_t *indices; /* from malloc */
    uint32_t counts[COARSE_LEVELS];
} coarse_levels;

bool mesh_simplify(const mesh *triangles, coarse_levels *made, veneer_error *error);
