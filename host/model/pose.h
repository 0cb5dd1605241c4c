/* A model in a clip. Every function is safe on any thread. */
#pragma once

#include "base/box.h"
#include "model/model.h"

/* The clip that has this name, or else this number, or VENEER_NONE. */
uint32_t model_find_clip(const model *loaded, const char *wanted);
/* Says that the model has no such clip, and which it has. It is false. */
bool model_lacks_clip(const model *loaded, const char *wanted, veneer_error *error);

/* Turns each node's transform from its parent's space to the model's, and fills the joints. */
void model_pose_joints(const model *loaded, affine *transforms, affine *joints);

/* For each node, a box in the model's space around its parts throughout the clip. It is empty if
 * they keep still. */
bool model_clip_bounds(const model *loaded, const model_clip *clip, box *bounds,
                       veneer_error *error);
