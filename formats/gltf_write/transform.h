/* Affine transforms as translation, rotation and scale, which is all that a glTF node may hold. */
#pragma once

#include "base/affine.h"

#include <stdbool.h>

typedef struct trs {
    float translation[3], rotation[4], scale[3];
} trs;

#define TRS_IDENTITY ((trs){.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}})

/* Returns false for a sheared transform. That one equals `outer` applied after `inner`, which is a
 * rotation. */
bool trs_from_affine(const affine *transform, trs *outer, trs *inner);
/* A transform that is near to a sheared one: it keeps the longest axis. */
trs trs_without_shear(const affine *transform);
/* At `position`, with -Z along `forward` and +Y toward `up`, as glTF's cameras and lights are. */
trs trs_looking(const float position[3], const float forward[3], const float up[3]);
