/* Within gltf_write/: the nodes of the file, which are the model's and some that glTF needs
 * besides. */
#pragma once

#include "base/memory.h"
#include "gltf_write/transform.h"

/* Numbers are indices in the file, or VENEER_NONE. */
typedef struct tree_node {
    const char *name;
    uint32_t parent;
    trs transform;
    uint32_t mesh, skin, camera, light;
    uint32_t first_weight, weight_count; /* of the model's morph weights */
} tree_node;

/* Where a model's node is in the file. */
typedef struct placed_node {
    uint32_t node;
    uint32_t mesh_node; /* another node if the mesh is skinned */
} placed_node;

/* Zero is empty. */
typedef struct node_tree {
    ARRAY(tree_node) nodes;
    placed_node *placed; /* for each of the model's nodes */
} node_tree;

/* Returns the index of the new node. */
static inline uint32_t node_tree_add(node_tree *tree, const char *name, uint32_t parent,
                                     trs transform) {
    *ARRAY_PUSH(tree->nodes) = (tree_node){.name = name,
                                           .parent = parent,
                                           .transform = transform,
                                           .mesh = VENEER_NONE,
                                           .skin = VENEER_NONE,
                                           .camera = VENEER_NONE,
                                           .light = VENEER_NONE};
    return (uint32_t)tree->nodes.count - 1;
}

static inline void node_tree_free(node_tree *tree) {
    free(tree->nodes.items);
    free(tree->placed);
}
