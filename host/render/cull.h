/* Frustum culling over a list of boxes, through a tree that groups neighbours in the list. */
#pragma once

#include "base/error.h"
#include "render/box.h"

enum { CULL_FAN = 16, CULL_MOST_LEVELS = 8, CULL_PLANES = 5 };

typedef struct cull_tree {
    /* Level 0 is the list, which the owner fills. Each box above bounds CULL_FAN of the level
     * below, up to the one of `top`. */
    box *levels[CULL_MOST_LEVELS];
    bool *stale[CULL_MOST_LEVELS];
    uint32_t counts[CULL_MOST_LEVELS];
    int top;
    uint32_t first_kept, kept_end; /* items that are never culled */
} cull_tree;

/* Every item starts as changed. */
bool cull_create(cull_tree *tree, uint32_t count, veneer_error *error);
void cull_free(cull_tree *tree);

static inline void cull_set(cull_tree *tree, uint32_t item, box bounds) {
    tree->levels[0][item] = bounds;
    tree->stale[1][item / CULL_FAN] = true;
    tree->stale[tree->top][0] = true;
}

/* Refits what lies above changed items. */
void cull_refit(cull_tree *tree);
/* Of all items; zeros if there are none. */
box cull_bounds(const cull_tree *tree);

/* Calls `visit` for ranges of the items that may be in view, in ascending order. A point is inside
 * a plane where its dot product with (x, y, z, 1) is not negative. */
void cull_visit(const cull_tree *tree, const float planes[CULL_PLANES][4],
                void (*visit)(void *user, uint32_t first, uint32_t end), void *user);
