/* Adding nodes, with their models' nodes, objects and lights. The scene file's own nodes come this
 * way too, with `mesh` and `material` numbering the scene's meshes and sources. */
#pragma once

#include "world/edit.h"

typedef struct node_plan {
    const scene_node *nodes; /* parents first, and numbered within this list */
    size_t count;
    /* Sources that replace the nodes' own: for single objects by their numbers, then for all. */
    table replacements;
    uint32_t replacement; /* or VENEER_NONE */
    const char *variant;  /* for every model that has it, or NULL */

    number_list primitives; /* from nodes_plan: one for each object to come */
} node_plan;

/* Opens what the nodes' materials need, with the edit's files. */
bool nodes_want_sources(edit *change, const node_plan *plan);
/* After the edit has read its files. */
void nodes_plan(edit *change, node_plan *plan);
/* After the edit has ended well; it cannot fail. Returns the first node's number. */
uint32_t nodes_add(veneer_scene *scene, uint32_t parent, const node_plan *plan);
void node_plan_free(node_plan *plan);

/* The camera that a node of the scene or of a model carries, or NULL. */
const veneer_camera *nodes_camera_at(const veneer_scene *scene, uint32_t node);
/* Lists a node under its name, for veneer_find_node. */
void nodes_list_name(veneer_scene *scene, uint32_t node);
/* Frees its name, if that is its own. */
void nodes_free_name(world_node *node);
