/* Adding joints, morph weights, deformed parts and clips to a model being built.
 * The caller says where an error lies. */
#pragma once

#include "model/builder.h"

/* Returns its number. `posed` is its matrix in the file's own pose. */
uint32_t rig_add_joint(builder *build, const model_joint *joint, const affine *posed);
/* Returns the number of the first of these weights, which are zero. */
uint32_t rig_add_weights(builder *build, uint32_t count);

/* Like builder_add_part, for a mesh in its bind pose that has `rows`. The part's triangles are the
 * mesh in the file's own pose, with these morph weights. Takes the mesh and the deformation. */
bool rig_add_deformed_part(builder *build, mesh *bind, deformation *by, const float *weights,
                           uint32_t material);
/* Moves the marked triangles of one part's bind pose to another part, which has none. */
bool rig_split_part(builder *build, uint32_t from, uint32_t to, const bool *marks);

/* A copy in the model's memory, or NULL. */
void *rig_keep(builder *build, const void *items, size_t count, size_t size);
/* Fails unless the keys are as `track` promises. */
bool rig_check_track(const track *keys, veneer_error *error);
/* Copies the lists of tracks, but not their keys, and works out the duration. */
bool rig_add_clip(builder *build, const model_clip *clip);
