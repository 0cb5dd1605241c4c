#include "reduce/lowpoly.h"

#include "base/box.h"
#include "reduce/clean.h"
#include "reduce/collapse.h"
#include "reduce/creases.h"
#include "reduce/fit.h"
#include "reduce/importance.h"
#include "reduce/thin.h"

enum { CLEANED = 1, SAMPLED, THINNED, COLLAPSED, FITTED, STEP_COUNT };

/* meshoptimizer leaves this many times the target for the careful collapses. */
static const double THINNED_RATIO = 8, LEAST_THINNED = 4000;
/* A large result is close to the source anyway, so it gets fewer samples for each triangle. */
static const double SAMPLES_PER_TRIANGLE = 24, LEAST_SAMPLES = 20000, MOST_SAMPLES = 300000;
static const double LEAST_SAMPLES_PER_TRIANGLE = 8;
/* A hole or a loose piece is never noise if it is larger than this share of the model. */
static const double LARGEST_NOISE = 0.03;

static bool note_step(const lowpoly_desc *desc, size_t step) {
    if (desc->progress)
        desc->progress(desc->user, step, STEP_COUNT);
    return true;
}

static void transform_positions(mesh *shape, vector before, double scale, vector after) {
    for (uint32_t vertex = 0; vertex < shape->vertex_count; vertex++) {
        vector moved = vector_add(vector_load(shape->positions[vertex]), before, 1);
        vector_store(vector_add(after, moved, scale), shape->positions[vertex]);
    }
}

static bool simplify(mesh *shape, const lowpoly_desc *desc, veneer_error *error) {
    if (!thin_mesh(
            shape,
            (uint32_t)clamped(THINNED_RATIO * desc->triangle_count, LEAST_THINNED, UINT32_MAX),
            error))
        return false;
    note_step(desc, THINNED);
    float *importances = importance_measure(shape, error);
    bool done = importances && collapse_edges(shape, importances, desc->triangle_count, error);
    free(importances);
    return done;
}

static void measure_distances(const sample_list *samples, lowpoly_report *report) {
    for (const sample *own = samples->items; own < samples->items + samples->count; own++) {
        report->mean_distance += own->distance * report->size / samples->count;
        report->most_distance = greater(report->most_distance, own->distance * report->size);
    }
}

static bool reduce_unit_mesh(mesh *shape, const lowpoly_desc *desc, lowpoly_report *report,
                             veneer_error *error) {
    double kept_count = lesser(desc->triangle_count, shape->index_count / 3.0);
    /* The side of a square with the area of a mean triangle of the result. */
    double detail_size = lesser(sqrt(mesh_area(shape) / desc->triangle_count), LARGEST_NOISE);
    if (!(detail_size > 0))
        return fail(error, "its triangles have no area");
    double sample_count =
        greater(clamped(SAMPLES_PER_TRIANGLE * kept_count, LEAST_SAMPLES, MOST_SAMPLES),
                LEAST_SAMPLES_PER_TRIANGLE * kept_count);
    sample_list samples = {0};
    bool done =
        clean_mesh(shape, detail_size, &report->repaired, error) && note_step(desc, CLEANED) &&
        samples_scatter(shape, (uint32_t)sample_count, &samples, error) &&
        note_step(desc, SAMPLED) && simplify(shape, desc, error) && note_step(desc, COLLAPSED);
    if (done && (!shape->index_count || !samples.count))
        done = fail(error, "nothing of it is left at %u triangles", desc->triangle_count);
    done = done && fit_to_samples(shape, &samples, error) && note_step(desc, FITTED) &&
           shade_and_unwrap(shape, &samples, desc->map_size, &report->layout, error);
    if (done)
        measure_distances(&samples, report);
    free(samples.items);
    return done;
}

bool lowpoly_make(mesh *shape, const lowpoly_desc *desc, lowpoly_report *report,
                  veneer_error *error) {
    box bounds = BOX_EMPTY;
    for (uint32_t vertex = 0; vertex < shape->vertex_count; vertex++)
        box_include(&bounds, shape->positions[vertex], shape->positions[vertex]);
    vector sides = vector_between(bounds.low, bounds.high);
    vector centre = vector_add(vector_load(bounds.low), sides, 0.5);
    *report = (lowpoly_report){.size = greater(sides.x, greater(sides.y, sides.z))};
    if (!(report->size > 0))
        return fail(error, "its triangles have no area");
    transform_positions(shape, vector_scale(centre, -1), 1 / report->size, (vector){0});
    if (!reduce_unit_mesh(shape, desc, report, error))
        return false;
    transform_positions(shape, (vector){0}, report->size, centre);
    return true;
}
