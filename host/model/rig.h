/* Adding joints, morph weights, deformed parts and clips to a model that is being built. Errors do
 * not say where in the file they arose. The caller adds that. */
#pragma once

#include "model/builder.h"

/* Returns the joint's index. `posed` is the joint's matrix in the file's own pose. */
uint32_t rig_add_joint(builder *build, const model_joint *joint, const affine *posed);
/* Adds morph weights of zero, with no names. Returns the index of the first. */
uint32_t rig_add_weights(builder *build, uint32_t count);

/* Like builder_add_part, for a mesh in its bind pose that has `rows`. The part's triangles are the
 * mesh in the file's own pose, with these morph weights. Takes the mesh and the deformation. */
bool rig_add_deformed_part(builder *build, mesh *bind, deformation *by, const float *weights,
                           uint32_t material);
/* Moves the marked triangles of one part's bind pose to another part, which has no bind pose yet.
 */
bool rig_split_part(builder *build, uint32_t from, uint32_t to, const bool *marks);

/* Copies the items into the model's memory. Returns NULL if memory runs out. */
void *rig_keep(builder *build, const void *items, size_t count, size_t size);
/* Checks that the keys are finite and in order, as `track` requires. */
bool rig_check_track(const track *keys, veneer_error *error);
/* Copies the lists of tracks, but not their keys. Extends the duration to the last key. */
bool rig_add_clip(builder *build, const model_clip *clip);
