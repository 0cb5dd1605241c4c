/* A seam that passes through a vertex can go around it instead, along the rim of the fan of
 * triangles on one side. It does so wherever that is cheaper and touches no other seam. */
#include "unwrap/straighten.h"

enum { MOST_SWEEPS = 6, MOST_FAN_TRIANGLES = 4 };

typedef struct straightening {
    const surface *whole;
    const cut_mesh *cuts;
    uint32_t *open_counts; /* for each vertex, the open edges that start there: one for each seam */
} straightening;

static void set_edge(const straightening *work, uint32_t corner, bool joined) {
    const uint32_t *indices = work->whole->welded.indices;
    cut_mesh_set(work->cuts, corner, joined);
    work->open_counts[indices[corner]] += joined ? -1u : 1u;
    work->open_counts[indices[corner_next(corner)]] += joined ? -1u : 1u;
}

/* `leaving` is an edge of the seam that starts at the vertex. Returns whether the seam moved. */
static bool go_around(const straightening *work, uint32_t leaving) {
    const cut_mesh *cuts = work->cuts;
    const float *costs = work->whole->seam_costs;
    uint32_t rim[MOST_FAN_TRIANGLES], count = 0, arriving;
    double rim_cost = 0;
    for (uint32_t at = leaving;; at = cuts->opposites[arriving]) {
        if (count == MOST_FAN_TRIANGLES || !cuts->joined[corner_next(at)])
            return false;
        rim_cost += costs[rim[count++] = corner_next(at)];
        arriving = corner_previous(at);
        if (!cuts->joined[arriving])
            break;
        if (work->open_counts[work->whole->welded.indices[arriving]])
            return false;
    }
    if (cuts->opposites[arriving] == NO_CORNER || cuts->opposites[arriving] == leaving ||
        rim_cost >= costs[leaving] + costs[arriving])
        return false;
    set_edge(work, leaving, true);
    set_edge(work, arriving, true);
    for (uint32_t i = 0; i < count; i++)
        set_edge(work, rim[i], false);
    return true;
}

bool straighten_seams(const surface *whole, const cut_mesh *cuts, veneer_error *error) {
    const mesh *welded = &whole->welded;
    straightening work = {whole, cuts, memory_try(welded->vertex_count, sizeof(uint32_t), error)};
    if (!work.open_counts)
        return false;
    for (uint32_t corner = 0; corner < welded->index_count; corner++)
        work.open_counts[welded->indices[corner]] += !cuts->joined[corner];
    bool moved = true;
    for (int sweep = 0; moved && sweep < MOST_SWEEPS; sweep++) {
        moved = false;
        for (uint32_t corner = 0; corner < welded->index_count; corner++)
            if (!cuts->joined[corner] && cuts->opposites[corner] != NO_CORNER &&
                work.open_counts[welded->indices[corner]] == 2)
                moved |= go_around(&work, corner);
    }
    free(work.open_counts);
    return true;
}
