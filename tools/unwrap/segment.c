/* Charts grow in stages that allow more and more distortion, so that flat regions are whole before
 * any chart bends around a corner. The seams are straightened after each stage. */
#include "unwrap/segment.h"

#include "base/parallel.h"
#include "unwrap/flatten.h"
#include "unwrap/merge.h"
#include "unwrap/straighten.h"

/* The last limit allows lengths to be out by about a sixth, as on a flattened hemisphere. */
static const struct { double distortion_limit, most_area; } stages[] = {{0.015, 0.02}, {0.06, 0.5}};

/* Straightening may add this much to a chart's distortion. */
static const double STRAIGHTENING_ALLOWANCE = 1.5;

typedef struct segmenting {
    const surface *whole;
    cut_mesh cuts;
    chart_list *charts;
    double distortion_limit;
} segmenting;

/* A chart that cannot be flattened is taken apart into single triangles, and emptied. */
static void flatten_or_dissolve(void *shared, size_t index) {
    const segmenting *work = shared;
    chart *piece = &work->charts->items[index];
    if (isfinite(chart_flatten(work->whole, piece, work->distortion_limit).distortion))
        return;
    for (uint32_t i = 0; i < piece->triangle_count; i++)
        memset(work->cuts.joined + 3 * (size_t)piece->triangles[i], 0, sizeof(bool[3]));
    chart_free(piece);
}

/* Replaces the list with the charts that the cuts now make. Sets `all_valid` unless one of them had
 * to be dissolved. */
static bool flatten_all(segmenting *work, bool *all_valid, veneer_error *error) {
    const surface *whole = work->whole;
    bool *taken = memory_try(whole->triangle_count, sizeof *taken, error);
    if (!taken)
        return false;
    chart_list_free(work->charts);
    for (uint32_t seed = 0; seed < whole->triangle_count; seed++) {
        if (taken[seed] || whole->areas[seed] == 0)
            continue;
        chart piece = *ARRAY_PUSH(*work->charts) = chart_collect(&work->cuts, seed);
        for (uint32_t i = 0; i < piece.triangle_count; i++)
            taken[piece.triangles[i]] = true;
    }
    free(taken);
    parallel_for(work->charts->count, flatten_or_dissolve, work);
    *all_valid = true;
    for (size_t i = 0; i < work->charts->count; i++)
        *all_valid &= work->charts->items[i].triangle_count > 0;
    return true;
}

bool segment_surface(const surface *whole, chart_list *charts, veneer_error *error) {
    *charts = (chart_list){0};
    segmenting work = {
        .whole = whole,
        .cuts = {.opposites = whole->opposites,
                 .joined = memory_try(whole->triangle_count, sizeof(bool[3]), error),
                 .places = memory_try(whole->triangle_count, sizeof(uint32_t), error)},
        .charts = charts};
    bool done = work.cuts.joined && work.cuts.places, all_valid = false;
    size_t last = COUNT_OF(stages) - 1;
    for (size_t i = 0; done && i <= last; i++) {
        work.distortion_limit = STRAIGHTENING_ALLOWANCE * stages[last].distortion_limit;
        done = merge_charts(whole, &work.cuts, stages[i].distortion_limit, stages[i].most_area,
                            error) &&
               straighten_seams(whole, &work.cuts, error) && flatten_all(&work, &all_valid, error);
    }
    /* What was dissolved grows again, and keeps the seams that it then gets. */
    if (done && !all_valid)
        done = merge_charts(whole, &work.cuts, stages[last].distortion_limit,
                            stages[last].most_area, error);
    while (done && !all_valid)
        done = flatten_all(&work, &all_valid, error);
    free(work.cuts.joined);
    free(work.cuts.places);
    return done;
}
