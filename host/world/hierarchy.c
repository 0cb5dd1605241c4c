#include "world/hierarchy.h"

#include <assert.h>

bool hierarchy_reserve(hierarchy *tree, size_t extra, veneer_error *error) {
    return ARRAY_RESERVE(tree->nodes, extra, error) && ARRAY_RESERVE(tree->changed, extra, error);
}

void hierarchy_free(hierarchy *tree) {
    free(tree->nodes.items);
    free(tree->unused.items);
    free(tree->touched.items);
    free(tree->changed.items);
}

static uint32_t *first_under(hierarchy *tree, uint32_t parent) {
    return parent == VENEER_NONE ? &tree->first_root : &tree->nodes.items[parent].first_child;
}

static void attach(hierarchy *tree, uint32_t node, uint32_t parent) {
    hierarchy_node *nodes = tree->nodes.items;
    uint32_t *first = first_under(tree, parent);
    nodes[node].parent = parent;
    nodes[node].next = VENEER_NONE;
    if (*first == VENEER_NONE) {
        *first = node;
    } else {
        nodes[node].previous = nodes[*first].previous;
        nodes[nodes[node].previous].next = node;
    }
    nodes[*first].previous = node;
    hierarchy_touch(tree, node);
    /* If it was touched as a leaf, it must now be placed before its child. */
    if (parent != VENEER_NONE && nodes[parent].changed)
        hierarchy_touch(tree, parent);
}

static void detach(hierarchy *tree, uint32_t node) {
    hierarchy_node *nodes = tree->nodes.items;
    uint32_t *first = first_under(tree, nodes[node].parent), next = nodes[node].next;
    nodes[next == VENEER_NONE ? *first : next].previous = nodes[node].previous;
    *(*first == node ? first : &nodes[nodes[node].previous].next) = next;
}

uint32_t hierarchy_add(hierarchy *tree, uint32_t parent, const affine *parent_from_local) {
    uint32_t node = (uint32_t)tree->nodes.count;
    if (tree->unused.count)
        node = tree->unused.items[--tree->unused.count];
    else
        ARRAY_PUSH(tree->nodes);
    hierarchy_node *added = &tree->nodes.items[node];
    *added = (hierarchy_node){.parent_from_local = *parent_from_local,
                              .first_child = VENEER_NONE,
                              .touched = added->touched, /* it may still be listed */
                              .changed = added->changed};
    attach(tree, node, parent);
    return node;
}

void hierarchy_remove(hierarchy *tree, uint32_t node) {
    detach(tree, node);
    for (uint32_t at = node; at != VENEER_NONE; at = hierarchy_next(tree, node, at, true)) {
        tree->nodes.items[at].removed = true;
        *ARRAY_PUSH(tree->unused) = at;
    }
}

bool hierarchy_set_parent(hierarchy *tree, uint32_t node, uint32_t parent) {
    for (uint32_t above = parent; above != VENEER_NONE; above = tree->nodes.items[above].parent)
        if (above == node)
            return false;
    detach(tree, node);
    attach(tree, node, parent);
    return true;
}

static void list_once(number_list *list, uint32_t node, bool *is_listed) {
    if (!*is_listed)
        *ARRAY_PUSH(*list) = node;
    *is_listed = true;
}

void hierarchy_touch(hierarchy *tree, uint32_t node) {
    assert(node < tree->nodes.count && !tree->nodes.items[node].removed);
    hierarchy_node *self = &tree->nodes.items[node];
    if (self->first_child == VENEER_NONE)
        list_once(&tree->changed, node, &self->changed);
    else
        list_once(&tree->touched, node, &self->touched);
}

uint32_t hierarchy_next(const hierarchy *tree, uint32_t top, uint32_t at, bool into_children) {
    const hierarchy_node *nodes = tree->nodes.items;
    if (into_children && nodes[at].first_child != VENEER_NONE)
        return nodes[at].first_child;
    while (at != top && nodes[at].next == VENEER_NONE)
        at = nodes[at].parent;
    return at == top ? VENEER_NONE : nodes[at].next;
}

static void place(hierarchy *tree, hierarchy_node *node) {
    if (node->parent == VENEER_NONE) {
        node->world_from_local = node->parent_from_local;
        for (int i = 0; i < 3; i++)
            node->world_from_local.rows[i][3] -= tree->origin[i];
        node->shown = !node->hidden;
        return;
    }
    const hierarchy_node *parent = &tree->nodes.items[node->parent];
    node->world_from_local = affine_multiply(&parent->world_from_local, &node->parent_from_local);
    node->shown = parent->shown && !node->hidden;
}

static bool is_below_touched(const hierarchy *tree, const hierarchy_node *node) {
    while (node->parent != VENEER_NONE) {
        node = &tree->nodes.items[node->parent];
        if (node->touched)
            return true;
    }
    return false;
}

/* Nodes with children are placed here, in order. Leaves, which are most, can wait for threads. */
void hierarchy_gather(hierarchy *tree) {
    for (size_t i = 0; i < tree->touched.count; i++) {
        uint32_t top = tree->touched.items[i];
        hierarchy_node *node = &tree->nodes.items[top];
        if (node->removed)
            node->touched = false;
        if (!node->touched || is_below_touched(tree, node))
            continue;
        for (uint32_t at = top; at != VENEER_NONE; at = hierarchy_next(tree, top, at, true)) {
            node = &tree->nodes.items[at];
            node->touched = false;
            if (node->first_child != VENEER_NONE)
                place(tree, node);
            list_once(&tree->changed, at, &node->changed);
        }
    }
    tree->touched.count = 0;
}

void hierarchy_finish(hierarchy *tree, uint32_t node) {
    hierarchy_node *self = &tree->nodes.items[node];
    self->changed = false;
    if (self->first_child == VENEER_NONE && !self->removed)
        place(tree, self);
}
