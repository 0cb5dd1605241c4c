#include "render/hierarchy.h"

#include "base/memory.h"

#include <assert.h>
#include <string.h>

bool hierarchy_reserve(hierarchy *tree, size_t capacity, veneer_error *error) {
    tree->nodes = memory_try(capacity, sizeof *tree->nodes, error);
    tree->parent_from_local = memory_try(capacity, sizeof(affine), error);
    tree->world_from_local = memory_try(capacity, sizeof(affine), error);
    tree->moved = memory_try(capacity, sizeof *tree->moved, error);
    return tree->nodes && tree->parent_from_local && tree->world_from_local && tree->moved;
}

void hierarchy_free(hierarchy *tree) {
    free(tree->nodes);
    free(tree->parent_from_local);
    free(tree->world_from_local);
    free(tree->moved);
}

static void place(hierarchy *tree, uint32_t node) {
    uint32_t parent = tree->nodes[node].parent;
    const affine *local = &tree->parent_from_local[node];
    tree->world_from_local[node] =
        parent == VENEER_NONE ? *local : affine_multiply(&tree->world_from_local[parent], local);
}

uint32_t hierarchy_add(hierarchy *tree, hierarchy_node node, const affine *parent_from_local) {
    uint32_t added = tree->count++;
    node.last_descendant = added;
    tree->nodes[added] = node;
    tree->parent_from_local[added] = *parent_from_local;
    place(tree, added);
    return added;
}

void hierarchy_close(hierarchy *tree) {
    for (uint32_t i = tree->count; i-- > 0;) {
        const hierarchy_node *node = &tree->nodes[i];
        if (node->parent != VENEER_NONE &&
            tree->nodes[node->parent].last_descendant < node->last_descendant)
            tree->nodes[node->parent].last_descendant = node->last_descendant;
    }
}

void hierarchy_move(hierarchy *tree, uint32_t node, const affine *parent_from_local) {
    assert(node < tree->count);
    tree->parent_from_local[node] = *parent_from_local;
    tree->moved[node] = true;
    if (!tree->moved_end || node < tree->first_moved)
        tree->first_moved = node;
    if (tree->nodes[node].last_descendant >= tree->moved_end)
        tree->moved_end = tree->nodes[node].last_descendant + 1;
}

void hierarchy_update(hierarchy *tree, void (*visit)(void *user, const hierarchy_node *node),
                      void *user) {
    for (uint32_t i = tree->first_moved; i < tree->moved_end; i++) {
        uint32_t parent = tree->nodes[i].parent;
        tree->moved[i] |= parent != VENEER_NONE && tree->moved[parent];
        if (tree->moved[i]) {
            place(tree, i);
            visit(user, &tree->nodes[i]);
        }
    }
    memset(tree->moved + tree->first_moved, 0, tree->moved_end - tree->first_moved);
    tree->first_moved = tree->moved_end = 0;
}
