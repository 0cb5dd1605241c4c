/* A tree of transforms that can be edited. A node keeps its number until it is removed. */
#pragma once

#include "base/affine.h"
#include "base/memory.h"

#include <assert.h>

/* Links are numbers of nodes, or VENEER_NONE. */
typedef struct hierarchy_node {
    affine world_from_local;
    uint32_t parent, first_child, next;
    uint32_t previous; /* for a first child, the last */
    bool hidden;       /* by its own flag */
    bool shown;        /* neither it nor any above it is hidden */
} hierarchy_node;

/* Apart from the rest, so that moving many nodes touches little memory. */
typedef struct hierarchy_marks {
    bool touched : 1, changed : 1; /* it is in the list of that name */
    bool has_children : 1, removed : 1;
} hierarchy_marks;

typedef ARRAY(uint32_t) number_list;

typedef struct hierarchy {
    ARRAY(hierarchy_node) nodes;
    ARRAY(hierarchy_marks) marks;
    ARRAY(affine) parent_from_local;
    uint32_t first_root;
    float origin[3]; /* the world's, in the space that roots are placed in */
    number_list unused;
    number_list touched; /* those with children, which hierarchy_gather walks */
    number_list changed;
} hierarchy;

#define HIERARCHY_EMPTY ((hierarchy){.first_root = VENEER_NONE})

/* Makes room for more nodes. */
bool hierarchy_reserve(hierarchy *tree, size_t extra, veneer_error *error);
void hierarchy_free(hierarchy *tree);

/* Adds a last child, and returns its number. */
uint32_t hierarchy_add(hierarchy *tree, uint32_t parent, const affine *parent_from_local);
/* With all that is below it. */
void hierarchy_remove(hierarchy *tree, uint32_t node);
/* False, with nothing changed, if `parent` is the node or lies below it. */
bool hierarchy_set_parent(hierarchy *tree, uint32_t node, uint32_t parent);

static inline void hierarchy_list_as_changed(hierarchy *tree, uint32_t node) {
    if (!tree->marks.items[node].changed)
        *ARRAY_PUSH(tree->changed) = node;
    tree->marks.items[node].changed = true;
}

/* To be called after a change to a node's `parent_from_local` or `hidden`. */
static inline void hierarchy_touch(hierarchy *tree, uint32_t node) {
    assert(node < tree->nodes.count && !tree->marks.items[node].removed);
    hierarchy_marks *marks = &tree->marks.items[node];
    if (!marks->has_children) {
        hierarchy_list_as_changed(tree, node);
    } else if (!marks->touched) {
        *ARRAY_PUSH(tree->touched) = node;
        marks->touched = true;
    }
}

/* The node after `at` in a walk of `top` and all below it, parents first, or VENEER_NONE. */
uint32_t hierarchy_next(const hierarchy *tree, uint32_t top, uint32_t at, bool into_children);

/* Completes `changed`: the touched nodes and all below them, some of which may have been removed.
 * Their `shown` and `world_from_local` are up to date once hierarchy_finish has been called for
 * each, in any order and on any threads. The caller then empties the list. */
void hierarchy_gather(hierarchy *tree);
void hierarchy_finish(hierarchy *tree, uint32_t node);
