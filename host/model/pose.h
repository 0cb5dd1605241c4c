/* Posing a model at a time in a clip. Every function is safe on any thread. */
#pragma once

#include "base/box.h"
#include "model/model.h"

/* Returns the clip that has this name, or failing that this number, or VENEER_NONE. */
uint32_t model_find_clip(const model *loaded, const char *wanted);
/* Sets an error that lists the clips that the model does have. Returns false. */
bool model_lacks_clip(const model *loaded, const char *wanted, veneer_error *error);

/* Converts each node's transform from its parent's space to the model's, in place. Fills the joint
 * matrices. */
void model_pose_joints(const model *loaded, affine *transforms, affine *joints);

/* Gives each node a box, in the model's space, that holds its parts throughout the clip. The box is
 * empty if the parts do not move. */
bool model_clip_bounds(const model *loaded, const model_clip *clip, box *bounds,
                       veneer_error *error);
