#include "world/hierarchy.h"

bool hierarchy_reserve(hierarchy *tree, size_t extra, veneer_error *error) {
    return ARRAY_RESERVE(tree->nodes, extra, error) && ARRAY_RESERVE(tree->marks, extra, error) &&
           ARRAY_RESERVE(tree->parent_from_local, extra, error) &&
           ARRAY_RESERVE(tree->changed, extra, error);
}

void hierarchy_free(hierarchy *tree) {
    free(tree->nodes.items);
    free(tree->marks.items);
    free(tree->parent_from_local.items);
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
    if (parent == VENEER_NONE)
        return;
    tree->marks.items[parent].has_children = true;
    /* If it was touched as a leaf, it must now be placed before its child. */
    if (tree->marks.items[parent].changed)
        hierarchy_touch(tree, parent);
}

static void detach(hierarchy *tree, uint32_t node) {
    hierarchy_node *nodes = tree->nodes.items;
    uint32_t *first = first_under(tree, nodes[node].parent), next = nodes[node].next;
    nodes[next == VENEER_NONE ? *first : next].previous = nodes[node].previous;
    *(*first == node ? first : &nodes[nodes[node].previous].next) = next;
    if (nodes[node].parent != VENEER_NONE)
        tree->marks.items[nodes[node].parent].has_children = *first != VENEER_NONE;
}

uint32_t hierarchy_add(hierarchy *tree, uint32_t parent, const affine *parent_from_local) {
    uint32_t node = (uint32_t)tree->nodes.count;
    if (tree->unused.count) {
        node = tree->unused.items[--tree->unused.count];
    } else {
        ARRAY_PUSH(tree->nodes);
        ARRAY_PUSH(tree->marks);
        ARRAY_PUSH(tree->parent_from_local);
    }
    tree->nodes.items[node] = (hierarchy_node){.first_child = VENEER_NONE};
    tree->parent_from_local.items[node] = *parent_from_local;
    /* It may still be listed. */
    tree->marks.items[node].has_children = tree->marks.items[node].removed = false;
    attach(tree, node, parent);
    return node;
}

void hierarchy_remove(hierarchy *tree, uint32_t node) {
    detach(tree, node);
    for (uint32_t at = node; at != VENEER_NONE; at = hierarchy_next(tree, node, at, true)) {
        tree->marks.items[at].removed = true;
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

uint32_t hierarchy_next(const hierarchy *tree, uint32_t top, uint32_t at, bool into_children) {
    const hierarchy_node *nodes = tree->nodes.items;
    if (into_children && nodes[at].first_child != VENEER_NONE)
        return nodes[at].first_child;
    while (at != top && nodes[at].next == VENEER_NONE)
        at = nodes[at].parent;
    return at == top ? VENEER_NONE : nodes[at].next;
}

static void place(hierarchy *tree, uint32_t number) {
    hierarchy_node *node = &tree->nodes.items[number];
    const affine *parent_from_local = &tree->parent_from_local.items[number];
    if (node->parent == VENEER_NONE) {
        node->world_from_local = *parent_from_local;
        for (int i = 0; i < 3; i++)
            node->world_from_local.rows[i][3] = parent_from_local->rows[i][3] - tree->origin[i];
        node->shown = !node->hidden;
        return;
    }
    const hierarchy_node *parent = &tree->nodes.items[node->parent];
    node->world_from_local = affine_multiply(&parent->world_from_local, parent_from_local);
    node->shown = parent->shown && !node->hidden;
}

static bool is_below_touched(const hierarchy *tree, uint32_t node) {
    while ((node = tree->nodes.items[node].parent) != VENEER_NONE)
        if (tree->marks.items[node].touched)
            return true;
    return false;
}

/* Nodes with children are placed here, in order. Leaves, which are most, can wait for threads. */
void hierarchy_gather(hierarchy *tree) {
    hierarchy_marks *marks = tree->marks.items;
    for (size_t i = 0; i < tree->touched.count; i++) {
        uint32_t top = tree->touched.items[i];
        if (marks[top].removed)
            marks[top].touched = false;
        if (!marks[top].touched || is_below_touched(tree, top))
            continue;
        for (uint32_t at = top; at != VENEER_NONE; at = hierarchy_next(tree, top, at, true)) {
            marks[at].touched = false;
            if (marks[at].has_children)
                place(tree, at);
            hierarchy_list_as_changed(tree, at);
        }
    }
    tree->touched.count = 0;
}

void hierarchy_finish(hierarchy *tree, uint32_t node) {
    hierarchy_marks *marks = &tree->marks.items[node];
    marks->changed = false;
    if (!marks->has_children && !marks->removed)
        place(tree, node);
}
