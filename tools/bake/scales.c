#include "bake/scales.h"

#include "bake/dither.h"
#include "base/parallel.h"

#include <pthread.h>

/* The histogram's bins are this many to a doubling. Its first holds a radius of the low-poly's
 * diagonal, and anything flatter is not counted. */
enum { BINS_A_DOUBLING = 8, BAND_ROWS = 16 };

static const double SHARE_BELOW_SCALE = 0.9;

double scales_round_up(double value) {
    double digit = pow(10, floor(log10(value)) - 1);
    return ceil(value / digit - 1e-6) * digit;
}

double scales_curvature_radius(const projection *rig, const curvature_histogram *counts) {
    size_t total = 0, below = 0, bin = 0;
    for (size_t i = 0; i < CURVATURE_BINS; i++)
        total += counts->bins[i];
    while ((double)below < SHARE_BELOW_SCALE * (double)total)
        below += counts->bins[bin++];
    return scales_round_up(rig->lows.diagonal / exp2((double)bin / BINS_A_DOUBLING));
}

typedef struct scaling {
    const bake_desc *desc;
    const laid_triangle *triangles;
    const raw_maps *raw;
    bake_result *result;
    double greatest_height;
    pthread_mutex_t lock;
} scaling;

/* How the baked normal changes from one texel to the next along an axis, within the island. */
static vector normal_step(const scaling *work, int x, int y, int axis) {
    const atlas *layout = work->desc->layout;
    const facet *own = atlas_owner(layout, x, y);
    int right = axis == 0, down = axis == 1;
    int before = raw_maps_continue(layout, own, x - right, y - down);
    int after = raw_maps_continue(layout, own, x + right, y + down);
    const int16_t *first =
        work->raw->normals[raw_maps_index(layout, x - before * right, y - before * down)];
    const int16_t *last =
        work->raw->normals[raw_maps_index(layout, x + after * right, y + after * down)];
    return vector_scale((vector){last[0] - first[0], last[1] - first[1], last[2] - first[2]},
                        before + after ? 1.0 / INT16_MAX / (before + after) : 0);
}

/* Half the divergence of the normals over the low-poly's surface. */
static double mean_curvature(const scaling *work, const laid_triangle *on, int x, int y) {
    vector gradients[3];
    triangle_gradients((vector[]){{0}, on->steps[0], on->steps[1]}, gradients);
    return (vector_dot(normal_step(work, x, y, 0), gradients[1]) +
            vector_dot(normal_step(work, x, y, 1), gradients[2])) /
           2;
}

static void measure_band(void *shared, size_t band) {
    scaling *work = shared;
    const atlas *layout = work->desc->layout;
    curvature_histogram counts = {0};
    double greatest_height = 0;
    for (int y = (int)band * BAND_ROWS; y < layout->height && y < ((int)band + 1) * BAND_ROWS;
         y++) {
        for (int x = 0; x < layout->width; x++) {
            size_t index = raw_maps_index(layout, x, y);
            if (work->raw->heights)
                greatest_height = greater(greatest_height, fabsf(work->raw->heights[index]));
            if (!work->raw->curvatures || !layout->owners[index])
                continue;
            double curvature =
                mean_curvature(work, &work->triangles[layout->owners[index] - 1], x, y);
            work->raw->curvatures[index] = (float)curvature;
            double strength = fabs(curvature) * work->desc->rig->lows.diagonal;
            if (strength >= 1)
                counts.bins[(size_t)lesser(BINS_A_DOUBLING * log2(strength), CURVATURE_BINS - 1)]++;
        }
    }
    pthread_mutex_lock(&work->lock);
    work->greatest_height = greater(work->greatest_height, greatest_height);
    for (size_t i = 0; i < CURVATURE_BINS; i++)
        work->result->curvatures.bins[i] += counts.bins[i];
    pthread_mutex_unlock(&work->lock);
}

static void write_band(void *shared, size_t band) {
    scaling *work = shared;
    const atlas *layout = work->desc->layout;
    bake_result *result = work->result;
    size_t clipped = 0;
    for (int y = (int)band * BAND_ROWS; y < layout->height && y < ((int)band + 1) * BAND_ROWS;
         y++) {
        for (int x = 0; x < layout->width; x++) {
            size_t index = raw_maps_index(layout, x, y);
            if (layout->owners[index] && work->raw->heights) {
                double share = work->raw->heights[index] / result->height_range;
                clipped += fabs(share) > 1.00001 && work->desc->type != IMAGE_F32;
                texel_write(&result->maps[BAKE_HEIGHT], x, y, (vector){.x = 0.5 + share / 2}, true);
            }
            if (layout->owners[index] && work->raw->curvatures) {
                double share = tanh(work->raw->curvatures[index] * result->curvature_radius);
                texel_write(&result->maps[BAKE_CURVATURE], x, y, (vector){.x = 0.5 + share / 2},
                            true);
            }
        }
    }
    pthread_mutex_lock(&work->lock);
    result->counts.clipped += clipped;
    pthread_mutex_unlock(&work->lock);
}

void scales_write_maps(const bake_desc *desc, const laid_triangle *triangles, const raw_maps *raw,
                       bake_result *result) {
    if (!raw->heights && !raw->curvatures)
        return;
    scaling work = {desc, triangles, raw, result, .lock = PTHREAD_MUTEX_INITIALIZER};
    size_t bands = (size_t)(desc->layout->height + BAND_ROWS - 1) / BAND_ROWS;
    parallel_for(bands, measure_band, &work);
    /* A smaller range would show only rounding errors. */
    double least_range = 100 * desc->rig->pair.tolerance;
    result->height_range = desc->height_range > 0
                               ? desc->height_range
                               : scales_round_up(greater(work.greatest_height, least_range));
    result->curvature_radius = desc->curvature_radius > 0
                                   ? desc->curvature_radius
                                   : scales_curvature_radius(desc->rig, &result->curvatures);
    parallel_for(bands, write_band, &work);
}
