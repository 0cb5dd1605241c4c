/* The edge swap of Hoppe, DeRose, Duchamp, McDonald and Stuetzle, "Mesh Optimization", 1993. */
#include "reduce/flips.h"

#include "reduce/nearest.h"

static const double LEAST_ROUNDNESS =
    0.1; /* of the new triangles, unless the old ones were worse */
static const double LEAST_FOLD_COSINE = 0.3; /* between the new triangles, likewise */
static const double LEAST_GAIN = 1e-6;       /* above rounding, so that flat areas are left alone */
enum { LEAST_SAMPLES = 4 };

typedef struct flipping {
    mesh *low;
    const uint32_t *opposites;
    const sample *samples;
    vertex_fans fans;
    vertex_fans matched; /* the samples of each triangle, kept as the corners of each vertex are */
    bool *wanted;        /* for each corner's edge */
} flipping;

/* The sum of the distances from a triangle's samples to the nearer of two new triangles, less the
 * sum as it is. */
static double added_distance(const flipping *work, uint32_t triangle,
                             const target_triangle after[2]) {
    double added = 0, weights[3];
    for (uint32_t i = work->matched.starts[triangle]; i < work->matched.starts[triangle + 1]; i++) {
        const sample *own = &work->samples[work->matched.corners[i]];
        vector position = vector_load(own->position);
        added += sqrt(lesser(target_distance(&after[0], position, weights),
                             target_distance(&after[1], position, weights))) -
                 own->distance;
    }
    return added;
}

/* The edge runs from a to b, with c on its own side and d beyond it. */
static bool improves(const flipping *work, uint32_t corner, uint32_t opposite) {
    const mesh *low = work->low;
    const uint32_t *starts = work->matched.starts;
    uint32_t own = corner / 3, other = opposite / 3;
    if (starts[own + 1] - starts[own] + starts[other + 1] - starts[other] < LEAST_SAMPLES)
        return false;
    vector a = corner_position(low, corner), b = corner_position(low, opposite);
    vector c = corner_position(low, corner_previous(corner));
    vector d = corner_position(low, corner_previous(opposite));
    target_triangle after[2] = {target_prepare(a, d, c), target_prepare(b, c, d)};
    double fold = vector_dot(vector_unit(area_vector(a, b, c)), vector_unit(area_vector(b, a, d)));
    double roundness = lesser(triangle_roundness(a, b, c), triangle_roundness(b, a, d));
    return vector_dot(after[0].normal, after[1].normal) > lesser(LEAST_FOLD_COSINE, fold) &&
           lesser(triangle_roundness(a, d, c), triangle_roundness(b, c, d)) >
               lesser(LEAST_ROUNDNESS, roundness) &&
           added_distance(work, own, after) + added_distance(work, other, after) < -LEAST_GAIN;
}

static void judge_edges(void *shared, size_t first, size_t end) {
    const flipping *work = shared;
    const uint32_t *indices = work->low->indices;
    for (uint32_t corner = (uint32_t)first; corner < end; corner++) {
        uint32_t opposite = work->opposites[corner];
        work->wanted[corner] = opposite != NO_CORNER && corner < opposite &&
                               indices[corner] != indices[opposite] &&
                               improves(work, corner, opposite);
    }
}

static bool are_neighbours(const flipping *work, uint32_t vertex, uint32_t other) {
    for (uint32_t i = work->fans.starts[vertex]; i < work->fans.starts[vertex + 1]; i++) {
        const uint32_t *face = work->low->indices + 3 * (size_t)(work->fans.corners[i] / 3);
        if (face[0] == other || face[1] == other || face[2] == other)
            return true;
    }
    return false;
}

/* `changed` marks triangles, and `extended` marks the vertices that have gained an edge. */
static void apply_flips(const flipping *work, bool *changed, bool *extended) {
    uint32_t *indices = work->low->indices;
    for (uint32_t corner = 0; corner < work->low->index_count; corner++) {
        uint32_t opposite = work->opposites[corner];
        if (!work->wanted[corner] || changed[corner / 3] || changed[opposite / 3])
            continue;
        uint32_t c = indices[corner_previous(corner)], d = indices[corner_previous(opposite)];
        if ((extended[c] && extended[d]) ||
            are_neighbours(work, extended[c] ? d : c, extended[c] ? c : d))
            continue;
        indices[corner_next(corner)] = d;
        indices[corner_next(opposite)] = c;
        changed[corner / 3] = changed[opposite / 3] = extended[c] = extended[d] = true;
    }
}

bool flip_edges(mesh *low, const uint32_t *opposites, const sample_list *samples,
                veneer_error *error) {
    uint32_t triangle_count = low->index_count / 3;
    flipping work = {.low = low,
                     .opposites = opposites,
                     .samples = samples->items,
                     .wanted = memory_try(low->index_count, sizeof *work.wanted, error)};
    mesh matches = {.vertex_count = triangle_count,
                    .index_count = samples->count,
                    .indices = memory_try(samples->count, sizeof *matches.indices, error)};
    bool *marks = memory_try((size_t)triangle_count + low->vertex_count, sizeof *marks, error);
    for (uint32_t i = 0; matches.indices && i < samples->count; i++)
        matches.indices[i] = samples->items[i].triangle;
    bool ready = work.wanted && matches.indices && marks && fans_create(low, &work.fans, error) &&
                 fans_create(&matches, &work.matched, error);
    if (ready) {
        for_short_ranges(low->index_count, judge_edges, &work);
        apply_flips(&work, marks, marks + triangle_count);
    }
    fans_free(&work.fans);
    fans_free(&work.matched);
    free(work.wanted);
    free(matches.indices);
    free(marks);
    return ready;
}
