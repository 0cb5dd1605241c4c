/* Frustum culling over a list of boxes, through a tree that groups neighbours in the list. */
#pragma once

#include "base/box.h"
#include "base/memory.h"

enum { CULL_FAN = 16, CULL_LEVELS = 7, CULL_PLANES = 6 };

/* Of an item, or of any item below a box of the tree. */
enum {
    CULL_UNBOUNDED = 1, /* it may stray from its box, so it is never culled */
    CULL_ABSENT = 2     /* it is never visited */
};

typedef struct cull_box {
    box bounds;
    uint8_t flags;
    bool stale; /* above the list: something below has changed */
} cull_box;

/* Level 0 is the list. Each box above bounds CULL_FAN of the level below. Zero is empty. */
typedef struct cull_tree {
    ARRAY(cull_box) levels[CULL_LEVELS];
} cull_tree;

/* Lengthens or shortens the list. New items must be set. */
void cull_resize(cull_tree *tree, size_t count);
void cull_free(cull_tree *tree);

/* Safe on several threads, for different items. */
static inline void cull_set(cull_tree *tree, uint32_t item, const box *bounds, unsigned flags) {
    cull_box *own = &tree->levels[0].items[item];
    /* Number by number, as they were just written: a wider load would wait for those to land. */
    for (int i = 0; i < 3; i++) {
        own->bounds.low[i] = bounds->low[i];
        own->bounds.high[i] = bounds->high[i];
    }
    own->flags = (uint8_t)flags;
    for (int level = 1; level < CULL_LEVELS; level++) {
        bool *stale = &tree->levels[level].items[item /= CULL_FAN].stale;
        if (__atomic_load_n(stale, __ATOMIC_RELAXED))
            break;
        __atomic_store_n(stale, true, __ATOMIC_RELAXED);
    }
}

/* Refits what lies above changed items. */
void cull_refit(cull_tree *tree);
/* Around all items; zeros if there are none. */
cull_box cull_whole(const cull_tree *tree);

/* Calls `visit` for ranges of the items that may be in view, in ascending order. A point is inside
 * a plane where its dot product with (x, y, z, 1) is not negative. */
void cull_visit(const cull_tree *tree, const float planes[CULL_PLANES][4],
                void (*visit)(void *user, uint32_t first, uint32_t end), void *user);
