/* Edge collapses by quadric error, each to the point where that error is least (Garland and
 * Heckbert, 1997). meshoptimizer only ever keeps one end of an edge, and may fold the surface or
 * pinch it, which costs accuracy and UV islands at low triangle counts.
 *
 * Each pass prices all edges, and collapses the cheapest of those that share no vertex. The
 * quadrics are made afresh from the mesh as it then is, which gives a lower mean error than keeping
 * their sums (Lindstrom and Turk, "Fast and Memory Efficient Polygonal Simplification", 1998). */
#include "reduce/collapse.h"

#include "base/sort.h"
#include "reduce/quadric.h"

static const double PASS_SHARE = 0.2;  /* of the edges, which a pass may choose from */
static const double BORDER_WEIGHT = 2; /* of the planes that hold an open edge in place */
static const double MIDPOINT_STIFFNESS = 2e-4;
/* Where the surface is flat, this share of an edge's squared length makes short edges go first. */
static const double LENGTH_PRICE = 1e-6;
static const double LEAST_TURN_COSINE = 0.3; /* between a triangle's normals before and after */
static const double LEAST_ROUNDNESS = 0.05;
/* A collapse that would harm the mesh is priced as if it moved the surface by this share of the
 * edge's length, squared. So tiny handles and specks still go, and the target is always reached. */
static const double PINCH_PRICE = 0.1;
static const double FOLD_PRICE = 1;

enum { LEAST_PASS_EDGES = 8 };

typedef struct collapsing {
    mesh *shape;
    float *importances;
    quadric *quadrics;
    vertex_fans fans;
    uint32_t *edges; /* one corner for each */
    sort_item *ranks, *spare;
    uint32_t edge_count, triangle_count;
    bool *on_border, *touched; /* for each vertex; `touched` is for this pass */
    uint32_t *marks, mark;     /* for each vertex, to find those that two fans share */
} collapsing;

typedef struct collapse {
    uint32_t kept, gone;
    vector position;
    double error;
    double size; /* the error of moving the surface here by the edge's length */
} collapse;

static const uint32_t *fan_start(const collapsing *work, uint32_t vertex) {
    return work->fans.corners + work->fans.starts[vertex];
}

static uint32_t fan_size(const collapsing *work, uint32_t vertex) {
    return work->fans.starts[vertex + 1] - work->fans.starts[vertex];
}

/* How many triangles have an edge that runs from the first vertex to the second. */
static uint32_t count_edges(const collapsing *work, uint32_t from, uint32_t to) {
    uint32_t count = 0;
    for (const uint32_t *at = fan_start(work, from); at < fan_start(work, from + 1); at++)
        count += work->shape->indices[corner_next(*at)] == to;
    return count;
}

/* Lists each edge once, and notes the vertices on open edges. */
static void list_edges(collapsing *work) {
    const mesh *shape = work->shape;
    work->edge_count = 0;
    for (uint32_t vertex = 0; vertex < shape->vertex_count; vertex++) {
        const uint32_t *first = fan_start(work, vertex), *end = fan_start(work, vertex + 1);
        work->mark++;
        for (const uint32_t *at = first; at < end; at++)
            work->marks[shape->indices[corner_previous(*at)]] = work->mark;
        work->on_border[vertex] = work->touched[vertex] = false;
        for (const uint32_t *at = first; at < end; at++) {
            uint32_t other = shape->indices[corner_next(*at)];
            bool open = work->marks[other] != work->mark;
            work->on_border[vertex] |= open;
            if (open || vertex < other)
                work->edges[work->edge_count++] = *at;
        }
    }
}

/* The plane through an open edge that stands at right angles to the surface. The normal is the
 * whole fan's, since the edge's own triangle may have no area. */
static quadric border_plane(const mesh *shape, uint32_t corner, vector normal, double fan_area) {
    vector from = corner_position(shape, corner);
    vector edge = vector_minus(corner_position(shape, corner_next(corner)), from);
    vector outward = vector_unit(vector_cross(edge, normal));
    return quadric_of_plane(outward, vector_dot(outward, from),
                            BORDER_WEIGHT * (vector_dot(edge, edge) + fan_area));
}

static quadric vertex_quadric(const collapsing *work, uint32_t vertex) {
    const mesh *shape = work->shape;
    vector position = vector_load(shape->positions[vertex]), normal = {0};
    quadric sum = {0};
    for (const uint32_t *at = fan_start(work, vertex); at < fan_start(work, vertex + 1); at++) {
        uint32_t next = corner_next(*at), previous = corner_previous(*at);
        vector area =
            area_vector(position, corner_position(shape, next), corner_position(shape, previous));
        normal = vector_add(normal, area, 1);
        /* Dividing by the area once leaves a plane of unit normal, weighted by its area. */
        double length = vector_length(area);
        if (length > 0)
            sum = quadric_sum(sum,
                              quadric_of_plane(area, vector_dot(area, position), 1 / (3 * length)));
    }
    double fan_area = quadric_weight(&sum);
    for (const uint32_t *at = fan_start(work, vertex);
         work->on_border[vertex] && at < fan_start(work, vertex + 1); at++) {
        if (!count_edges(work, shape->indices[corner_next(*at)], vertex))
            sum = quadric_sum(sum, border_plane(shape, *at, normal, fan_area));
        if (!count_edges(work, vertex, shape->indices[corner_previous(*at)]))
            sum = quadric_sum(sum, border_plane(shape, corner_previous(*at), normal, fan_area));
    }
    return quadric_scale(sum, work->importances[vertex]);
}

static void make_quadrics(void *shared, size_t first, size_t end) {
    const collapsing *work = shared;
    for (size_t vertex = first; vertex < end; vertex++)
        work->quadrics[vertex] = vertex_quadric(work, (uint32_t)vertex);
}

static collapse plan_collapse(const collapsing *work, uint32_t corner) {
    const mesh *shape = work->shape;
    collapse plan = {.kept = shape->indices[corner], .gone = shape->indices[corner_next(corner)]};
    quadric both = quadric_sum(work->quadrics[plan.kept], work->quadrics[plan.gone]);
    vector edge = vector_between(shape->positions[plan.kept], shape->positions[plan.gone]);
    plan.position = vector_add(corner_position(shape, corner), edge, 0.5);
    plan.position = quadric_minimum(&both, plan.position, MIDPOINT_STIFFNESS);
    plan.size = quadric_weight(&both) * vector_dot(edge, edge);
    plan.error = quadric_error(&both, plan.position) + LENGTH_PRICE * plan.size;
    return plan;
}

static void price_edges(void *shared, size_t first, size_t end) {
    const collapsing *work = shared;
    for (size_t i = first; i < end; i++)
        work->ranks[i] = (sort_item){sort_key_of((float)plan_collapse(work, work->edges[i]).error),
                                     work->edges[i]};
}

/* The link condition: the ends may share no neighbour but those across the edge's own triangles. */
static bool pinches(collapsing *work, const collapse *plan) {
    const mesh *shape = work->shape;
    uint32_t near_kept = ++work->mark, near_both = ++work->mark;
    uint32_t shared_count = 0, wing_count = 0, triangle_count = 0;
    for (int end = 0; end < 2; end++) {
        uint32_t vertex = end ? plan->gone : plan->kept;
        for (const uint32_t *at = fan_start(work, vertex); at < fan_start(work, vertex + 1); at++) {
            if (triangle_is_removed(shape, *at / 3))
                continue;
            triangle_count++;
            for (uint32_t corner = corner_next(*at); corner != *at; corner = corner_next(corner)) {
                uint32_t *mark = &work->marks[shape->indices[corner]];
                wing_count += shape->indices[corner] == plan->gone;
                shared_count += end && *mark == near_kept;
                *mark = end ? near_both : near_kept;
            }
        }
    }
    bool joins_borders =
        wing_count > 1 && work->on_border[plan->kept] && work->on_border[plan->gone];
    /* A tetrahedron or a lone triangle would be flattened. */
    bool last_of_piece = triangle_count == 2 * wing_count + (wing_count > 1 ? 2 : 0) &&
                         (wing_count == 1 || !work->on_border[plan->kept]);
    return shared_count > wing_count || joins_borders || last_of_piece;
}

/* Whether moving one end would turn a triangle too far, or make a sliver of it. */
static bool folds(const collapsing *work, const collapse *plan, uint32_t vertex, uint32_t other) {
    const mesh *shape = work->shape;
    vector from = vector_load(shape->positions[vertex]);
    for (const uint32_t *at = fan_start(work, vertex); at < fan_start(work, vertex + 1); at++) {
        if (triangle_is_removed(shape, *at / 3) || shape->indices[corner_next(*at)] == other ||
            shape->indices[corner_previous(*at)] == other)
            continue;
        vector b = corner_position(shape, corner_next(*at));
        vector c = corner_position(shape, corner_previous(*at));
        vector before = area_vector(from, b, c), after = area_vector(plan->position, b, c);
        if (vector_dot(before, after) <
            LEAST_TURN_COSINE * sqrt(vector_dot(before, before) * vector_dot(after, after)))
            return true;
        double roundness = triangle_roundness(plan->position, b, c);
        if (roundness < LEAST_ROUNDNESS && roundness < triangle_roundness(from, b, c) / 2)
            return true;
    }
    return false;
}

/* Removes a triangle of the vertex that lies back to back with this one, and this one too. */
static void remove_if_doubled(collapsing *work, uint32_t corner) {
    mesh *shape = work->shape;
    uint32_t vertex = shape->indices[corner];
    for (const uint32_t *at = fan_start(work, vertex); at < fan_start(work, vertex + 1); at++) {
        if (!triangle_is_removed(shape, *at / 3) &&
            shape->indices[corner_next(*at)] == shape->indices[corner_previous(corner)] &&
            shape->indices[corner_previous(*at)] == shape->indices[corner_next(corner)]) {
            triangle_remove(shape, *at / 3);
            triangle_remove(shape, corner / 3);
            work->triangle_count -= 2;
            return;
        }
    }
}

static void apply_collapse(collapsing *work, const collapse *plan) {
    mesh *shape = work->shape;
    /* A collapse that reaches every triangle that is left must not remove them all. */
    bool spans_mesh =
        fan_size(work, plan->kept) + fan_size(work, plan->gone) >= work->triangle_count;
    for (const uint32_t *at = fan_start(work, plan->gone); at < fan_start(work, plan->gone + 1);
         at++) {
        if (triangle_is_removed(shape, *at / 3))
            continue;
        if (work->triangle_count == 1)
            break;
        shape->indices[*at] = plan->kept;
        if (triangle_is_removed(shape, *at / 3)) {
            triangle_remove(shape, *at / 3);
            work->triangle_count--;
        } else if (!spans_mesh) {
            remove_if_doubled(work, *at);
        }
    }
    vector_store(plan->position, shape->positions[plan->kept]);
    work->importances[plan->kept] =
        (work->importances[plan->kept] + work->importances[plan->gone]) / 2;
    work->touched[plan->kept] = work->touched[plan->gone] = true;
}

/* Goes through the cheapest edges. One that is put off for the harm that it would do does not count
 * toward the pass's share. With `forced`, none is put off. */
static void run_pass(collapsing *work, uint32_t target, bool forced) {
    const mesh *shape = work->shape;
    uint32_t quota = 1 + (uint32_t)lesser(PASS_SHARE * work->edge_count,
                                          work->triangle_count - target + LEAST_PASS_EDGES);
    quota = quota < work->edge_count ? quota : work->edge_count;
    double dearest = plan_collapse(work, work->ranks[quota - 1].value).error;
    for (uint32_t i = 0; i < quota && work->triangle_count > target; i++) {
        uint32_t corner = work->ranks[i].value;
        if (triangle_is_removed(shape, corner / 3) || work->touched[shape->indices[corner]] ||
            work->touched[shape->indices[corner_next(corner)]])
            continue;
        collapse plan = plan_collapse(work, corner);
        double harm =
            pinches(work, &plan) ? PINCH_PRICE
            : folds(work, &plan, plan.kept, plan.gone) || folds(work, &plan, plan.gone, plan.kept)
                ? FOLD_PRICE
                : 0;
        if (forced || harm == 0 || plan.error + harm * plan.size <= dearest)
            apply_collapse(work, &plan);
        else
            quota += quota < work->edge_count;
    }
}

static void run_passes(collapsing *work, uint32_t target) {
    /* A pass that removes less than this share of the excess is followed by a forced one. */
    static const double LEAST_PROGRESS = 0.005;
    for (bool forced = false; work->triangle_count > target;) {
        uint32_t before = work->triangle_count;
        fans_update(work->shape, &work->fans);
        list_edges(work);
        for_short_ranges(work->shape->vertex_count, make_quadrics, work);
        for_short_ranges(work->edge_count, price_edges, work);
        sort_items(work->ranks, work->spare, work->edge_count);
        run_pass(work, target, forced);
        forced = before - work->triangle_count < LEAST_PROGRESS * (before - target);
        mesh_sweep(work->shape);
    }
}

bool collapse_edges(mesh *shape, float *importances, uint32_t target, veneer_error *error) {
    mesh_sweep(shape);
    collapsing work = {.shape = shape,
                       .importances = importances,
                       .quadrics = memory_try(shape->vertex_count, sizeof *work.quadrics, error),
                       .edges = memory_try(shape->index_count, sizeof *work.edges, error),
                       .ranks = memory_try(shape->index_count, 2 * sizeof *work.ranks, error),
                       .triangle_count = shape->index_count / 3,
                       .on_border =
                           memory_try(shape->vertex_count, 2 * sizeof *work.on_border, error),
                       .marks = memory_try(shape->vertex_count, sizeof *work.marks, error)};
    bool ready = work.quadrics && work.edges && work.ranks && work.on_border && work.marks &&
                 fans_create(shape, &work.fans, error);
    if (ready) {
        work.spare = work.ranks + shape->index_count;
        work.touched = work.on_border + shape->vertex_count;
        run_passes(&work, target);
    }
    fans_free(&work.fans);
    free(work.quadrics);
    free(work.edges);
    free(work.ranks);
    free(work.on_border);
    free(work.marks);
    return ready && vertices_compact(shape, error);
}
