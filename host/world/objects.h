/* Objects, and keeping their batches in step with the hierarchy. */
#pragma once

#include "world/world.h"

/* Gives a node that has none an object for each of these primitives. */
void objects_add(veneer_scene *scene, uint32_t node, const uint32_t *primitives, uint32_t count);
void objects_remove(veneer_scene *scene, uint32_t node);
void object_set_primitive(veneer_scene *scene, uint32_t index, uint32_t shown);

/* Catches up with edits. Transforms, bounds and batches are right only after it. */
void objects_update(veneer_scene *scene);
/* In world space. */
box object_bounds(const veneer_scene *scene, uint32_t index);
