/* The nodes of a scene and of its models in one list, parents first, with their transforms. */
#pragma once

#include "base/affine.h"
#include "base/error.h"

typedef struct hierarchy_node {
    uint32_t parent; /* or VENEER_NONE */
    uint32_t last_descendant;
    uint32_t scene_node; /* the one that it is, or that brought its model */
    uint32_t model_node; /* or VENEER_NONE */
    uint32_t first_object, object_count;
} hierarchy_node;

typedef struct hierarchy {
    hierarchy_node *nodes;
    affine *parent_from_local, *world_from_local;
    bool *moved;
    uint32_t count;
    uint32_t first_moved, moved_end; /* all that moved lie in this range */
} hierarchy;

bool hierarchy_reserve(hierarchy *tree, size_t capacity, veneer_error *error);
void hierarchy_free(hierarchy *tree);
/* Returns the new node's number. */
uint32_t hierarchy_add(hierarchy *tree, hierarchy_node node, const affine *parent_from_local);
/* After the last node is added. */
void hierarchy_close(hierarchy *tree);

void hierarchy_move(hierarchy *tree, uint32_t node, const affine *parent_from_local);
/* Brings world transforms up to date, and calls `visit` for each node whose transform changed. */
void hierarchy_update(hierarchy *tree, void (*visit)(void *user, const hierarchy_node *node),
                      void *user);
