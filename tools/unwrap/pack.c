/* Bottom-left packing by the charts' real outlines. An attempt takes one scale, and drops the
 * charts in from the largest to the smallest, each to the best spot that is left. A
 * chart that fits nowhere is split, within a small budget, and its parts fill the gaps (after
 * Limper, Vining and Sheffer, "Box Cutter: Atlas Refinement for Efficient Packing via Void
 * Elimination", 2018). A search over the scale keeps the best attempt. */
#include "unwrap/pack.h"

#include "base/parallel.h"
#include "unwrap/place.h"
#include "unwrap/split.h"

enum {
    LEAST_GRID_SIDE = 512,
    LEAST_CELLS_PER_CHART = 256,
    ROUND_COUNT = 3,
    ATTEMPTS_PER_ROUND = 2, /* fixed, so that the result does not depend on the processors */
    CAREFUL_CHARTS = 128,   /* those after so many get a quicker search */
    LEAST_SPLIT_TRIANGLES = 6,
};

/* Splitting may add a few islands and a share of the first count. It may add several times as many
 * if that is what it takes to reach a good coverage. */
static const double SPLIT_BUDGET = 4, SPLIT_BUDGET_SHARE = 0.2;
static const double GOOD_COVERAGE = 0.73, POOR_COVERAGE_BUDGET_RATIO = 3;
/* The shares of the grid between which the search begins, counting the charts' margins. */
static const double LOWEST_FILL = 0.7, HIGHEST_FILL = 0.92;
/* A chart that fills this much of its bounding box is only turned by right angles, which keeps its
 * straight edges along the texels. */
static const double RECTANGULAR_FILL = 0.9;
/* The most of the square that the gaps may take, were all charts mere points. */
static const double MOST_GAP_AREA = 0.25;

typedef struct item {
    chart piece;
    segment_list outline;
    hull_shape hull;
    bool owned;    /* by the attempt, which made it by splitting */
    size_t source; /* if not, its place in the list of charts */
    placement where;
} item;

typedef ARRAY(item) item_list;

typedef struct packing {
    const surface *whole;
    item_list items; /* the largest last */
    int side;
    double margin; /* in cells, around each chart */
} packing;

typedef struct attempt {
    const packing *work;
    double coverage;
    item_list waiting, placed;
    bool fitted, out_of_memory;
    veneer_error error;
} attempt;

static item make_item(chart piece, bool owned) {
    item made = {.piece = piece, .outline = outline_segments(&piece), .owned = owned};
    made.hull = outline_hull(&made.outline);
    return made;
}

static int compare_sizes(const void *first, const void *second) {
    const item *a = first, *b = second;
    if (a->hull.box_area != b->hull.box_area)
        return a->hull.box_area < b->hull.box_area ? -1 : 1;
    return a->piece.triangles[0] < b->piece.triangles[0] ? 1 : -1;
}

static void free_if_owned(item *own) {
    if (own->owned) {
        chart_free(&own->piece);
        free(own->outline.items);
    }
}

static void attempt_free(attempt *tried) {
    for (size_t i = 0; i < tried->waiting.count; i++)
        free_if_owned(&tried->waiting.items[i]);
    for (size_t i = 0; i < tried->placed.count; i++)
        free_if_owned(&tried->placed.items[i]);
    free(tried->waiting.items);
    free(tried->placed.items);
}

static bool place(const attempt *tried, grid *cells, stencil *scratch, item *own, int *row) {
    const packing *work = tried->work;
    placement_desc desc = {.outline = &own->outline,
                           .area = own->piece.area,
                           .direction = own->hull.box_direction,
                           .scale = work->side * sqrt(tried->coverage / work->whole->area),
                           .margin = work->margin,
                           .turns_freely = tried->placed.count < CAREFUL_CHARTS &&
                                           own->piece.area < RECTANGULAR_FILL * own->hull.box_area,
                           .first_row = *row};
    bool placed = place_outline(cells, scratch, &desc, &own->where);
    if (!placed && desc.first_row > 0) {
        desc.first_row = 0;
        placed = place_outline(cells, scratch, &desc, &own->where);
    }
    *row = placed ? own->where.spot.y : 0;
    return placed;
}

/* Puts the item's parts among those that wait, unless that would exceed the budget. */
static bool split_item(attempt *tried, const item *own) {
    size_t first_count = tried->work->items.count;
    double budget =
        (SPLIT_BUDGET + SPLIT_BUDGET_SHARE * lesser((double)first_count, CAREFUL_CHARTS)) *
        (tried->coverage < GOOD_COVERAGE ? POOR_COVERAGE_BUDGET_RATIO : 1);
    if (own->piece.triangle_count < LEAST_SPLIT_TRIANGLES ||
        (double)(tried->waiting.count + tried->placed.count + 1 - first_count) >= budget)
        return false;
    chart_list parts = {0};
    chart_split(tried->work->whole, &own->piece, &parts);
    for (size_t i = 0; i < parts.count; i++)
        *ARRAY_PUSH(tried->waiting) = make_item(parts.items[i], true);
    free(parts.items);
    qsort(tried->waiting.items, tried->waiting.count, sizeof(item), compare_sizes);
    return true;
}

static void run_attempt(void *shared, size_t index) {
    /* A chart is unlikely to fit lower than one of nearly its size did. */
    static const double SIMILAR_SIZE = 0.9;
    attempt *tried = (attempt *)shared + index;
    const packing *work = tried->work;
    for (size_t i = 0; i < work->items.count; i++)
        *ARRAY_PUSH(tried->waiting) = work->items.items[i];
    grid cells;
    stencil shape = {0};
    tried->fitted = grid_create(work->side, &cells, &tried->error);
    tried->out_of_memory = !tried->fitted;
    double size_at_restart = INFINITY;
    for (int row = 0; tried->fitted && tried->waiting.count;) {
        item own = tried->waiting.items[--tried->waiting.count];
        if (tried->placed.count < CAREFUL_CHARTS ||
            own.hull.box_area < SIMILAR_SIZE * size_at_restart) {
            size_at_restart = own.hull.box_area;
            row = 0;
        }
        if (place(tried, &cells, &shape, &own, &row)) {
            *ARRAY_PUSH(tried->placed) = own;
        } else {
            tried->fitted = split_item(tried, &own);
            free_if_owned(&own);
        }
    }
    stencil_free(&shape);
    grid_free(&cells);
}

/* The coverage at which the charts and their margins would take up this share of the grid. */
static double coverage_for(const packing *work, double share) {
    double perimeter = 0, reach = (work->margin + 0.5) / work->side;
    for (const item *own = work->items.items; own < work->items.items + work->items.count; own++)
        for (size_t i = 0; i < own->outline.count; i++)
            perimeter +=
                point_length(point_between(own->outline.items[i].from, own->outline.items[i].to));
    /* With r as the root of the coverage: r^2 + r * edges + corners = share. */
    double edges = reach * perimeter / sqrt(work->whole->area);
    double corners = lesser(4 * reach * reach * (double)work->items.count, share / 2);
    double root = (sqrt(edges * edges + 4 * (share - corners)) - edges) / 2;
    return root * root;
}

/* Narrows the range between a coverage that fits and one that does not. */
static bool search(const packing *work, attempt *best, veneer_error *error) {
    double low = coverage_for(work, LOWEST_FILL), high = coverage_for(work, HIGHEST_FILL);
    bool ready = true;
    for (int round = 0; ready && (round < ROUND_COUNT || !best->fitted); round++) {
        attempt tries[ATTEMPTS_PER_ROUND];
        for (int i = 0; i < ATTEMPTS_PER_ROUND; i++)
            tries[i] = (attempt){
                .work = work, .coverage = low + (high - low) * (i + 1) / (ATTEMPTS_PER_ROUND + 1)};
        parallel_for(ATTEMPTS_PER_ROUND, run_attempt, tries);
        for (int i = ATTEMPTS_PER_ROUND - 1; i >= 0; i--) {
            if (tries[i].out_of_memory) {
                *error = tries[i].error;
                ready = false;
            }
            if (tries[i].fitted && tries[i].coverage > best->coverage) {
                attempt_free(best);
                *best = tries[i];
                continue;
            }
            if (tries[i].coverage > best->coverage)
                high = tries[i].coverage;
            attempt_free(&tries[i]);
        }
        /* Until something fits, the range reaches farther down each time. */
        low = best->fitted ? best->coverage : high * pow(0.75, round + 1);
    }
    return ready;
}

/* Replaces the charts with those of the attempt, in their places. */
static void adopt(const packing *work, attempt *best, chart_list *charts) {
    chart_list placed = {0};
    for (item *own = best->placed.items; own < best->placed.items + best->placed.count; own++) {
        point2 *uvs = own->piece.uvs;
        for (uint32_t i = 0; i < own->piece.vertex_count; i++)
            uvs[i] = point_scale(
                point_add(point_rotate(uvs[i], own->where.transform), own->where.offset, 1),
                1.0 / work->side);
        *ARRAY_PUSH(placed) = own->piece;
        if (own->owned)
            own->piece = (chart){0};
        else
            charts->items[own->source] = (chart){0};
    }
    chart_list_free(charts);
    *charts = placed;
}

bool pack_charts(const surface *whole, chart_list *charts, double *gap, veneer_error *error) {
    if (!charts->count)
        return true;
    double count = (double)charts->count;
    *gap = lesser(*gap, sqrt(MOST_GAP_AREA / count));
    double side = greater(LEAST_GRID_SIDE, sqrt(LEAST_CELLS_PER_CHART * count));
    packing work = {.whole = whole, .side = (int)lesser(side, GRID_MOST_SIDE)};
    if (count > (double)work.side * work.side / 16)
        return fail_system(error, "out of memory for packing %zu UV islands", charts->count);
    work.margin = *gap / 2 * work.side;
    for (size_t i = 0; i < charts->count; i++) {
        item *own = ARRAY_PUSH(work.items);
        *own = make_item(charts->items[i], false);
        own->source = i;
    }
    qsort(work.items.items, work.items.count, sizeof(item), compare_sizes);
    attempt best = {0};
    bool done = search(&work, &best, error);
    if (done)
        adopt(&work, &best, charts);
    attempt_free(&best);
    for (size_t i = 0; i < work.items.count; i++)
        free(work.items.items[i].outline.items);
    free(work.items.items);
    return done;
}
