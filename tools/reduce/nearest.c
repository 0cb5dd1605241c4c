/* A walk over neighbouring triangles finds most matches. The rest come from a complete binary tree
 * of boxes over the triangles in Morton order. */
#include "reduce/nearest.h"

#include "base/box.h"
#include "reduce/morton.h"

enum { MOST_DEPTH = 32, MOST_STEPS = 8 };

/* A triangle that faces away from the sample is the other side of a thin wall. Its squared distance
 * counts this many times. */
static const double BACK_PENALTY = 16;

/* A walk that ends this near, as a share of a mean triangle's size, needs no search after it. */
static const double TRUSTED_DISTANCE = 0.04;

typedef struct matching {
    target_triangle *targets;
    sample *samples;
    const uint32_t *opposites;
    const sort_item *order;
    box *boxes; /* node n has children 2n and 2n + 1; the leaves begin at `leaf_count` */
    uint32_t leaf_count;
    double trusted_square;
} matching;

target_triangle target_prepare(vector a, vector b, vector c) {
    vector to_b = vector_minus(b, a), to_c = vector_minus(c, a);
    vector across = vector_cross(to_b, to_c);
    double square = vector_dot(across, across), inverse = square > 0 ? 1 / square : 0;
    return (target_triangle){{a, b, c},
                             vector_scale(across, sqrt(inverse)),
                             {vector_scale(vector_cross(to_c, across), inverse),
                              vector_scale(vector_cross(across, to_b), inverse)}};
}

double target_distance(const target_triangle *target, vector position, double weights[3]) {
    vector offset = vector_minus(position, target->corners[0]);
    double second = vector_dot(offset, target->weight_gradients[0]);
    double third = vector_dot(offset, target->weight_gradients[1]);
    double in_plane[3] = {1 - second - third, second, third}, least = INFINITY;
    memcpy(weights, in_plane, sizeof in_plane);
    /* Outside the triangle, the nearest point is on an edge that has the position beyond it. */
    for (uint32_t far = 0; far < 3; far++) {
        if (in_plane[far] > 0)
            continue;
        uint32_t from = corner_next(far), to = corner_previous(far);
        vector edge = vector_minus(target->corners[to], target->corners[from]);
        vector away = vector_minus(position, target->corners[from]);
        double along = lesser(greater(vector_dot(away, edge) / vector_dot(edge, edge), 0), 1);
        away = vector_add(away, edge, -along);
        if (vector_dot(away, away) < least) {
            least = vector_dot(away, away);
            weights[far] = 0;
            weights[from] = 1 - along;
            weights[to] = along;
        }
    }
    double height = vector_dot(offset, target->normal);
    return isinf(least) ? height * height : least;
}

/* Takes the triangle as the sample's match if its price is under `best`, which is then lowered. */
static bool consider(const matching *work, sample *own, uint32_t triangle, double *best) {
    const target_triangle *target = &work->targets[triangle];
    double weights[3], square = target_distance(target, vector_load(own->position), weights);
    double price =
        vector_dot(target->normal, vector_load(own->normal)) < 0 ? BACK_PENALTY * square : square;
    if (!(price < *best))
        return false;
    *best = price;
    own->triangle = triangle;
    own->distance = (float)sqrt(square);
    for (int i = 0; i < 3; i++)
        own->weights[i] = (float)weights[i];
    return true;
}

static double box_distance(const box *bounds, const float position[3]) {
    double square = 0;
    for (int axis = 0; axis < 3; axis++) {
        double outside = greater(
            greater(bounds->low[axis] - position[axis], position[axis] - bounds->high[axis]), 0);
        square += outside * outside;
    }
    return square;
}

static void search_tree(const matching *work, sample *own, double best) {
    uint32_t stack[MOST_DEPTH + 1] = {1}, depth = 1;
    while (depth) {
        uint32_t node = stack[--depth];
        if (box_distance(&work->boxes[node], own->position) >= best)
            continue;
        if (node >= work->leaf_count) {
            consider(work, own, work->order[node - work->leaf_count].value, &best);
        } else {
            stack[depth++] = 2 * node;
            stack[depth++] = 2 * node + 1;
        }
    }
}

/* Steps from a triangle to nearer neighbours, and returns the price of the last. */
static double walk(const matching *work, sample *own, uint32_t start) {
    double best = INFINITY;
    bool moved = consider(work, own, start, &best);
    for (int step = 0; moved && step < MOST_STEPS; step++) {
        moved = false;
        /* A weight of zero puts the nearest point on the edge across from that corner. */
        for (uint32_t far = 0; far < 3 && !moved; far++) {
            uint32_t opposite = work->opposites[3 * own->triangle + corner_next(far)];
            moved = own->weights[far] == 0 && opposite != NO_CORNER &&
                    consider(work, own, opposite / 3, &best);
        }
    }
    return best;
}

/* Samples come in Morton order, so each walk begins at the match of the sample before. */
static void search_range(void *shared, size_t first, size_t end) {
    const matching *work = shared;
    for (size_t i = first; i < end; i++) {
        sample *own = &work->samples[i];
        double best = walk(work, own, i > first ? own[-1].triangle : 0);
        if (best > work->trusted_square)
            search_tree(work, own, best);
    }
}

static void follow_range(void *shared, size_t first, size_t end) {
    const matching *work = shared;
    for (size_t i = first; i < end; i++)
        walk(work, &work->samples[i], work->samples[i].triangle);
}

static target_triangle *prepare_all(const mesh *low, veneer_error *error) {
    target_triangle *targets = memory_try(low->index_count / 3, sizeof *targets, error);
    for (uint32_t first = 0; targets && first < low->index_count; first += 3)
        targets[first / 3] =
            target_prepare(corner_position(low, first), corner_position(low, first + 1),
                           corner_position(low, first + 2));
    return targets;
}

static void fill_boxes(const mesh *low, const matching *work) {
    for (uint32_t node = 2 * work->leaf_count - 1; node > 0; node--) {
        box *bounds = &work->boxes[node];
        *bounds = BOX_EMPTY;
        for (uint32_t child = 2 * node; node < work->leaf_count && child <= 2 * node + 1; child++)
            box_include(bounds, work->boxes[child].low, work->boxes[child].high);
        uint32_t leaf = node - work->leaf_count;
        for (uint32_t i = 0; node >= work->leaf_count && leaf < low->index_count / 3 && i < 3;
             i++) {
            const float *position = low->positions[low->indices[3 * work->order[leaf].value + i]];
            box_include(bounds, position, position);
        }
    }
}

bool nearest_search(const mesh *low, const uint32_t *opposites, sample_list *samples,
                    veneer_error *error) {
    sort_item *order = morton_sort(low, error);
    matching work = {.targets = prepare_all(low, error),
                     .samples = samples->items,
                     .opposites = opposites,
                     .order = order,
                     .trusted_square = TRUSTED_DISTANCE * TRUSTED_DISTANCE * mesh_area(low) * 3 /
                                       low->index_count,
                     .leaf_count = 1};
    while (work.leaf_count < low->index_count / 3)
        work.leaf_count *= 2;
    work.boxes = memory_try(work.leaf_count, 2 * sizeof *work.boxes, error);
    bool ready = order && work.targets && work.boxes;
    if (ready) {
        fill_boxes(low, &work);
        for_short_ranges(samples->count, search_range, &work);
    }
    free(order);
    free(work.targets);
    free(work.boxes);
    return ready;
}

bool nearest_follow(const mesh *low, const uint32_t *opposites, sample_list *samples,
                    veneer_error *error) {
    matching work = {
        .targets = prepare_all(low, error), .samples = samples->items, .opposites = opposites};
    if (!work.targets)
        return false;
    for_short_ranges(samples->count, follow_range, &work);
    free(work.targets);
    return true;
}
