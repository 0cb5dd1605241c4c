#include "render/cull.h"

#include "base/memory.h"

#include <string.h>

bool cull_create(cull_tree *tree, uint32_t count, veneer_error *error) {
    *tree = (cull_tree){0};
    for (int level = 0;; level++, count = (count + CULL_FAN - 1) / CULL_FAN) {
        tree->top = level;
        tree->counts[level] = count;
        tree->levels[level] = memory_try(count, sizeof(box), error);
        tree->stale[level] = memory_try(level ? count : 0, sizeof(bool), error);
        if (!tree->levels[level] || !tree->stale[level])
            return false;
        memset(tree->stale[level], true, level ? count : 0);
        if (level && count <= 1)
            return true;
    }
}

void cull_free(cull_tree *tree) {
    for (int level = 0; level <= tree->top; level++) {
        free(tree->levels[level]);
        free(tree->stale[level]);
    }
    *tree = (cull_tree){0};
}

static uint32_t smaller(uint64_t a, uint32_t b) {
    return a < b ? (uint32_t)a : b;
}

void cull_refit(cull_tree *tree) {
    if (!tree->stale[tree->top][0])
        return;
    for (int level = 1; level <= tree->top; level++) {
        const box *below = tree->levels[level - 1];
        for (uint32_t i = 0; i < tree->counts[level]; i++) {
            if (!tree->stale[level][i])
                continue;
            box whole = BOX_EMPTY;
            uint32_t end = smaller((i + 1ull) * CULL_FAN, tree->counts[level - 1]);
            for (uint32_t child = i * CULL_FAN; child < end; child++)
                box_include(&whole, below[child].low, below[child].high);
            tree->levels[level][i] = whole;
            tree->stale[level][i] = false;
            if (level < tree->top)
                tree->stale[level + 1][i / CULL_FAN] = true;
        }
    }
}

box cull_bounds(const cull_tree *tree) {
    return tree->levels[tree->top][0];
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
    uint32_t end = smaller((uint64_t)first + CULL_FAN, tree->counts[level]);
    for (uint32_t i = first; i < end; i++) {
        uint32_t first_item = i * span, item_end = smaller((i + 1ull) * span, tree->counts[0]);
        bool holds_kept = first_item < tree->kept_end && item_end > tree->first_kept;
        unsigned still =
            holds_kept ? crossed : classify(&tree->levels[level][i], state->planes, crossed);
        if (still == OUTSIDE)
            continue;
        if (still && level)
            descend(state, level - 1, i * CULL_FAN, span / CULL_FAN, still);
        else
            gather(state, first_item, item_end);
    }
}

void cull_visit(const cull_tree *tree, const float planes[CULL_PLANES][4],
                void (*visit)(void *user, uint32_t first, uint32_t end), void *user) {
    walk state = {.tree = tree, .planes = planes, .visit = visit, .user = user};
    uint32_t span = 1;
    for (int level = 0; level < tree->top; level++)
        span *= CULL_FAN;
    descend(&state, tree->top, 0, span, OUTSIDE - 1);
    gather(&state, UINT32_MAX, UINT32_MAX);
}
