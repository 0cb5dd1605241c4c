/* Bottom-up face clustering (Garland, Willmott and Heckbert, "Hierarchical Face Clustering on
 * Polygonal Surfaces", 2001), in which each merge is tested by flattening its result. So every
 * chart is valid at all times.
 *
 * Each round ranks the borders between charts, picks the best ones that share no chart, and tries
 * those in parallel. The borders that would be the most costly seams go first, which leaves the
 * seams in creases and hidden places. */
#include "unwrap/merge.h"

#include "base/forest.h"
#include "base/parallel.h"
#include "base/sort.h"
#include "base/table.h"
#include "unwrap/flatten.h"
#include "unwrap/outline.h"

/* The time to flatten a chart grows faster than its triangles do. */
enum { MOST_CHART_TRIANGLES = 16384 };

/* A chart that fills less of its convex hull than this packs badly. The hull may still be larger
 * by a small share of the whole surface, so that small charts can take any shape. */
static const double LEAST_HULL_FILL = 0.7;
static const double FREE_HULL_AREA = 0.002;
/* A chart waits for a later round rather than take a border this much worse than its best. */
static const double LEAST_SHARE_OF_BEST = 0.5;

/* A chart, kept at its lowest-numbered triangle. */
typedef struct cluster {
    double area, perimeter;
    float best_score;
    uint32_t triangle_count;
    bool busy; /* in this round */
} cluster;

/* All the open edges between two charts, or between a chart and itself. */
typedef struct border {
    uint32_t charts[2]; /* the lower first */
    uint32_t first_edge, edge_count;
    float score;
    bool merged;
} border;

typedef struct merging {
    const surface *whole;
    const cut_mesh *cuts;
    double distortion_limit, most_area;
    uint32_t *parents; /* of triangles, in a forest whose roots are the charts */
    cluster *clusters;
    sort_item *edges; /* the value is one corner of each open edge */
    uint32_t edge_count;
    sort_item *ranks, *spare;
    border *borders;
    uint32_t border_count, chosen_count;
    table refused; /* of border_key */
} merging;

/* Names a border until either of its charts changes. */
typedef struct border_key {
    uint32_t charts[2], triangle_counts[2];
} border_key;

static border_key key_of(const merging *work, const border *between) {
    const uint32_t *charts = between->charts;
    return (border_key){
        {charts[0], charts[1]},
        {work->clusters[charts[0]].triangle_count, work->clusters[charts[1]].triangle_count}};
}

/* The lower-numbered chart at an edge if `which` is 0, or else the higher. */
static uint32_t chart_at(const merging *work, uint32_t corner, int which) {
    uint32_t own = forest_root(work->parents, corner / 3);
    uint32_t other = forest_root(work->parents, work->cuts->opposites[corner] / 3);
    return (own < other) == (which == 0) ? own : other;
}

static void join_clusters(merging *work, uint32_t corner) {
    uint32_t low = chart_at(work, corner, 0), high = chart_at(work, corner, 1);
    cluster *kept = &work->clusters[low], *gone = &work->clusters[high];
    if (low != high) {
        work->parents[high] = low;
        kept->area += gone->area;
        kept->perimeter += gone->perimeter;
        kept->triangle_count += gone->triangle_count;
    }
    kept->perimeter -= 2 * work->whole->lengths[corner];
}

/* Takes the edges that have been joined out of the list, and sorts the rest by their charts. */
static void update_edges(merging *work) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < work->edge_count; i++) {
        if (work->cuts->joined[work->edges[i].value])
            join_clusters(work, work->edges[i].value);
        else
            work->edges[count++] = work->edges[i];
    }
    work->edge_count = count;
    for (int which = 1; which >= 0; which--) {
        for (uint32_t i = 0; i < count; i++)
            work->edges[i].key = chart_at(work, work->edges[i].value, which);
        sort_items(work->edges, work->spare, count);
    }
}

static bool may_merge(const merging *work, const border *between) {
    const cluster *a = &work->clusters[between->charts[0]],
                  *b = &work->clusters[between->charts[1]];
    border_key key = key_of(work, between);
    return (a == b || a->triangle_count + b->triangle_count <= MOST_CHART_TRIANGLES) &&
           !table_find(&work->refused, &key, sizeof key);
}

static void list_borders(merging *work) {
    work->border_count = 0;
    for (uint32_t first = 0, end = 0; first < work->edge_count; first = end) {
        uint32_t low = work->edges[first].key, high = chart_at(work, work->edges[first].value, 1);
        double cost = 0;
        for (; end < work->edge_count && work->edges[end].key == low &&
               chart_at(work, work->edges[end].value, 1) == high;
             end++)
            cost += work->whole->seam_costs[work->edges[end].value];
        cluster *a = &work->clusters[low], *b = &work->clusters[high];
        /* Small charts go first, and those that their neighbour nearly surrounds. */
        double score = cost * sqrt(work->whole->area) / lesser(a->perimeter, b->perimeter) /
                       sqrt(sqrt((a->area + b->area) / work->whole->area));
        border between = {{low, high}, first, end - first, (float)score, false};
        a->busy = b->busy = false;
        a->best_score = b->best_score = 0;
        if (may_merge(work, &between))
            work->borders[work->border_count++] = between;
    }
}

/* Leaves the chosen borders at the start of `ranks`. */
static void choose_borders(merging *work) {
    for (uint32_t i = 0; i < work->border_count; i++)
        work->ranks[i] = (sort_item){sort_key_of(-work->borders[i].score), i};
    sort_items(work->ranks, work->spare, work->border_count);
    work->chosen_count = 0;
    for (uint32_t i = 0; i < work->border_count; i++) {
        const border *between = &work->borders[work->ranks[i].value];
        cluster *a = &work->clusters[between->charts[0]], *b = &work->clusters[between->charts[1]];
        a->best_score = fmaxf(a->best_score, between->score);
        b->best_score = fmaxf(b->best_score, between->score);
        if (a->busy || b->busy ||
            between->score < LEAST_SHARE_OF_BEST * fmaxf(a->best_score, b->best_score))
            continue;
        a->busy = b->busy = true;
        work->ranks[work->chosen_count++] = work->ranks[i];
    }
}

static bool packs_well(const merging *work, const chart *piece) {
    if (piece->area < FREE_HULL_AREA * work->whole->area)
        return true;
    segment_list outline = outline_segments(piece);
    double hull_area = outline_hull(&outline).area;
    free(outline.items);
    return hull_area < piece->area / LEAST_HULL_FILL + FREE_HULL_AREA * work->whole->area;
}

/* Joins the edges, and parts them again unless the chart that results is good. */
static bool try_edges(const merging *work, const border *between, const sort_item *edges,
                      uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        cut_mesh_set(work->cuts, edges[i].value, true);
    chart piece = chart_collect(work->cuts, between->charts[0]);
    flattening flat = chart_flatten(work->whole, &piece, work->distortion_limit);
    double smaller_area =
        lesser(work->clusters[between->charts[0]].area, work->clusters[between->charts[1]].area);
    bool small = smaller_area < FREE_HULL_AREA * work->whole->area;
    bool good = isfinite(flat.distortion) &&
                (flat.planar || small || between->charts[0] == between->charts[1] ||
                 (piece.area <= work->most_area && packs_well(work, &piece)));
    chart_free(&piece);
    for (uint32_t i = 0; !good && i < count; i++)
        cut_mesh_set(work->cuts, edges[i].value, false);
    return good;
}

/* Moves the most costly unbroken run of a border's edges to the front, and returns its length. */
static uint32_t find_main_run(const surface *whole, sort_item *edges, uint32_t count) {
    uint32_t *runs = memory_take(count, sizeof *runs), best = 0, length = 0;
    double *costs = memory_take(count, sizeof *costs);
    table edge_at_vertex = {0};
    forest_begin(runs, count);
    for (uint32_t i = 0; i < 2 * count; i++) {
        uint32_t corner = edges[i / 2].value;
        uint32_t vertex = whole->welded.indices[i % 2 ? corner_next(corner) : corner];
        forest_join(runs, i / 2,
                    (uint32_t)table_put(&edge_at_vertex, &vertex, sizeof vertex, i / 2));
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t run = forest_root(runs, i);
        costs[run] += whole->seam_costs[edges[i].value];
        best = costs[run] >= costs[best] ? run : best;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (forest_root(runs, i) == best) {
            sort_item moved = edges[i];
            edges[i] = edges[length];
            edges[length++] = moved;
        }
    }
    table_free(&edge_at_vertex);
    free(costs);
    free(runs);
    return length;
}

static void try_border(void *shared, size_t index) {
    const merging *work = shared;
    border *between = &work->borders[work->ranks[index].value];
    sort_item *edges = work->edges + between->first_edge;
    between->merged = try_edges(work, between, edges, between->edge_count);
    if (between->merged)
        return;
    /* The two halves of a tube can be joined along one side only. */
    uint32_t count = find_main_run(work->whole, edges, between->edge_count);
    between->merged =
        count > 0 && count < between->edge_count && try_edges(work, between, edges, count);
}

static void run_rounds(merging *work) {
    do {
        update_edges(work);
        list_borders(work);
        choose_borders(work);
        parallel_for(work->chosen_count, try_border, work);
        for (uint32_t i = 0; i < work->chosen_count; i++) {
            const border *between = &work->borders[work->ranks[i].value];
            border_key key = key_of(work, between);
            if (!between->merged)
                table_put(&work->refused, &key, sizeof key, 0);
        }
    } while (work->chosen_count);
}

bool merge_charts(const surface *whole, const cut_mesh *cuts, double distortion_limit,
                  double most_area, veneer_error *error) {
    uint32_t count = whole->triangle_count, most_edges = 3 * count / 2;
    merging work = {.whole = whole,
                    .cuts = cuts,
                    .distortion_limit = distortion_limit,
                    .most_area = most_area * whole->area,
                    .parents = memory_try(count, sizeof *work.parents, error),
                    .clusters = memory_try(count, sizeof *work.clusters, error),
                    .edges = memory_try(most_edges, 3 * sizeof *work.edges, error),
                    .borders = memory_try(most_edges, sizeof *work.borders, error)};
    bool ready = work.parents && work.clusters && work.edges && work.borders;
    if (ready) {
        work.ranks = work.edges + most_edges;
        work.spare = work.ranks + most_edges;
        forest_begin(work.parents, count);
        for (uint32_t corner = 0; corner < 3 * count; corner++) {
            cluster *own = &work.clusters[corner / 3];
            *own = (cluster){.area = whole->areas[corner / 3],
                             .perimeter = own->perimeter + whole->lengths[corner],
                             .triangle_count = 1};
            if (cuts->opposites[corner] != NO_CORNER && corner < cuts->opposites[corner])
                work.edges[work.edge_count++].value = corner;
        }
        run_rounds(&work);
    }
    table_free(&work.refused);
    free(work.parents);
    free(work.clusters);
    free(work.edges);
    free(work.borders);
    return ready;
}
