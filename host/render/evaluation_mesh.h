/* The caller's mesh of a veneer_evaluation, on the GPU. */
#pragma once

#include "gpu/draw.h"

/* Zero is none. Each triangle has three vertices of its own. A point is a triangle too, around the
 * centre of its pixel. */
typedef struct evaluation_mesh {
    gpu_buffer corners;
    gpu_layout layout;
    int corner_count;
} evaluation_mesh;

/* Checks the mesh and uploads it. Destroy the result either way. */
bool evaluation_mesh_make(evaluation_mesh *self, const veneer_evaluation *wanted,
                          bool with_smooth_normals, veneer_error *error);
void evaluation_mesh_destroy(evaluation_mesh *self);
