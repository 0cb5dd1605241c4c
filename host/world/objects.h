/* Objects, and keeping their batches in step with the hierarchy. */
#pragma once

#include "world/world.h"

typedef struct object_change {
    uint32_t object, primitive;
} object_change;
typedef ARRAY(object_change) object_changes;

/* Gives a node that has none an object for each of these primitives. */
void objects_add(veneer_scene *scene, uint32_t node, const uint32_t *primitives, uint32_t count);
void objects_remove(veneer_scene *scene, uint32_t node);
void object_set_primitive(veneer_scene *scene, uint32_t index, uint32_t shown);

/* Catches up with edits. Transforms, bounds and batches are right only after it. */
void objects_update(veneer_scene *scene);
/* The box that a clip keeps it in, in the space of the node that plays that; or NULL. */
const box *object_sweep(const veneer_scene *scene, uint32_t index);
/* In world space, and throughout its clip. */
box object_bounds(const veneer_scene *scene, uint32_t index);
/* A box around it now, or for one that is deformed throughout its clip, and that box's space. */
const box *object_own_box(const veneer_scene *scene, uint32_t index, const affine **world_from_box);
