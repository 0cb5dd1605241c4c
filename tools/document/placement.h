/* A node's transform as a translation, three angles and a scale, however its JSON states it. */
#pragma once

#include "base/affine.h"

#include <cjson/cJSON.h>

/* Applied from the last member to the first. */
typedef struct placement {
    float translation[3];
    float degrees[3]; /* about X, then Y, then Z */
    float scale[3];
    float shear[3]; /* X by Y, X by Z and Y by Z. Only a "matrix" can have any */
} placement;

placement placement_read(const cJSON *node);
/* Rewrites only the keys whose values differ from what the node has. */
void placement_write(cJSON *node, const placement *wanted);

placement placement_from_matrix(const affine *parent_from_local);
affine placement_matrix(const placement *self);
/* Turns it further about a unit axis in the parent's space. The translation stays. */
void placement_turn(placement *self, const float axis[3], float radians);
