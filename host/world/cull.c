#include "world/cull.h"

#include "base/parallel.h"

enum { TOP = CULL_LEVELS - 1 };

/* A box of this level has 4,096 items below it. Fewer stale boxes of the next are not worth
 * threads. */
enum { JOB_LEVEL = 3, LEAST_FOR_THREADS = 64 };

void cull_resize(cull_tree *tree, size_t count) {
    for (int level = 0; level <= TOP; level++, count = (count + CULL_FAN - 1) / CULL_FAN) {
        while (tree->levels[level].count < count)
            ARRAY_PUSH(tree->levels[level]);
        tree->levels[level].count = count;
        if (level && count)
            tree->levels[level].items[count - 1].stale = true;
    }
}

void cull_free(cull_tree *tree) {
    for (int level = 0; level <= TOP; level++)
        free(tree->levels[level].items);
}

static uint32_t smaller(uint64_t a, size_t b) {
    return (uint32_t)(a < b ? a : b);
}

static void refit(cull_tree *tree, int level, uint32_t index) {
    cull_box whole = {.bounds = BOX_EMPTY};
    uint32_t end = smaller((index + 1ull) * CULL_FAN, tree->levels[level - 1].count);
    for (uint32_t i = index * CULL_FAN; i < end; i++) {
        const cull_box *child = &tree->levels[level - 1].items[i];
        if (child->stale)
            refit(tree, level - 1, i);
        box_include(&whole.bounds, child->bounds.low, child->bounds.high);
        whole.flags |= child->flags;
    }
    tree->levels[level].items[index] = whole;
}

static void refit_part(void *shared, size_t index) {
    cull_tree *tree = shared;
    if (tree->levels[JOB_LEVEL].items[index].stale)
        refit(tree, JOB_LEVEL, (uint32_t)index);
}

void cull_refit(cull_tree *tree) {
    if (!tree->levels[TOP].count || !tree->levels[TOP].items->stale)
        return;
    size_t stale_count = 0;
    for (size_t i = 0; i < tree->levels[JOB_LEVEL - 1].count; i++)
        stale_count += tree->levels[JOB_LEVEL - 1].items[i].stale;
    if (stale_count >= LEAST_FOR_THREADS)
        parallel_for(tree->levels[JOB_LEVEL].count, refit_part, tree);
    refit(tree, TOP, 0);
}

cull_box cull_whole(const cull_tree *tree) {
    bool any = tree->levels[TOP].count && !box_is_empty(&tree->levels[TOP].items->bounds);
    return any ? *tree->levels[TOP].items : (cull_box){0};
}

typedef struct walk {
    const cull_tree *tree;
    const float (*planes)[4];
    void (*visit)(void *user, uint32_t first, uint32_t end);
    void *user;
    uint32_t first, end; /* the range being gathered */
} walk;

enum { OUTSIDE = 1 << CULL_PLANES };

/* Which of the planes in `crossed` pass through the box, or OUTSIDE. */
static unsigned classify(const box *bounds, const float planes[][4], unsigned crossed) {
    unsigned still = 0;
    for (; crossed; crossed &= crossed - 1) {
        const float *plane = planes[__builtin_ctz(crossed)];
        float least = plane[3], most = plane[3];
        for (int i = 0; i < 3; i++) {
            float a = plane[i] * bounds->low[i], b = plane[i] * bounds->high[i];
            least += a < b ? a : b;
            most += a > b ? a : b;
        }
        if (most < 0)
            return OUTSIDE;
        still |= least < 0 ? crossed & -crossed : 0;
    }
    return still;
}

static void gather(walk *state, uint32_t first, uint32_t end) {
    if (first != state->end) {
        if (state->first < state->end)
            state->visit(state->user, state->first, state->end);
        state->first = first;
    }
    state->end = end;
}

static void descend(walk *state, int level, uint32_t first, uint32_t span, unsigned crossed) {
    const cull_tree *tree = state->tree;
    uint32_t end = smaller((uint64_t)first + CULL_FAN, tree->levels[level].count);
    for (uint32_t i = first; i < end; i++) {
        const cull_box *each = &tree->levels[level].items[i];
        unsigned still = box_is_empty(&each->bounds) ? OUTSIDE
                         : each->flags & CULL_UNBOUNDED
                             ? crossed
                             : classify(&each->bounds, state->planes, crossed);
        if (still == OUTSIDE)
            continue;
        if (level && (still || each->flags & CULL_ABSENT))
            descend(state, level - 1, i * CULL_FAN, span / CULL_FAN, still);
        else
            gather(state, i * span, smaller((i + 1ull) * span, tree->levels[0].count));
    }
}

void cull_visit(const cull_tree *tree, const float planes[CULL_PLANES][4],
                void (*visit)(void *user, uint32_t first, uint32_t end), void *user) {
    walk state = {.tree = tree, .planes = planes, .visit = visit, .user = user};
    uint32_t span = 1;
    for (int level = 0; level < TOP; level++)
        span *= CULL_FAN;
    descend(&state, TOP, 0, span, OUTSIDE - 1);
    gather(&state, UINT32_MAX, UINT32_MAX);
}
