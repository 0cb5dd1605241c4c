/* Neighbouring texels trace different directions, so their mean has less noise than each alone. A
 * 3x3 bilateral filter takes that mean, but only over texels of one island that face the same way
 * and differ by no more than noise would explain. Edges and narrow grooves therefore stay sharp. */
#include "bake/occlusion.h"

#include "bake/dither.h"
#include "base/parallel.h"

/* The cosine of 20 degrees. */
static const double LEAST_COSINE = 0.94;
/* Texels are averaged if they differ by less than this many rays. */
static const double NOISE_RAYS = 5;

typedef struct filtering {
    const bake_desc *desc;
    const raw_maps *raw;
    bake_result *result;
} filtering;

static double cosine_between(const int16_t a[3], const int16_t b[3]) {
    return ((double)a[0] * b[0] + (double)a[1] * b[1] + (double)a[2] * b[2]) / INT16_MAX /
           INT16_MAX;
}

static double smoothed_openness(const filtering *work, int x, int y) {
    /* One of each pair of opposite neighbours. Taking them in pairs keeps a gradient as it is. */
    static const struct {
        int right, down;
        double weight;
    } pairs[] = {{1, 0, 0.5}, {0, 1, 0.5}, {1, 1, 0.35}, {1, -1, 0.35}};
    const atlas *layout = work->desc->layout;
    const raw_maps *raw = work->raw;
    size_t own = raw_maps_index(layout, x, y);
    double centre = raw->openness[own], sum = centre, total = 1;
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        double mean = 0;
        bool is_alike = true;
        for (int side = -1; is_alike && side <= 1; side += 2) {
            int column = x + side * pairs[i].right, row = y + side * pairs[i].down;
            size_t other = raw_maps_index(layout, column, row);
            is_alike = raw_maps_continue(layout, atlas_owner(layout, x, y), column, row) &&
                       cosine_between(raw->normals[own], raw->normals[other]) > LEAST_COSINE &&
                       fabs(raw->openness[other] - centre) < NOISE_RAYS / work->desc->rays;
            mean += raw->openness[other] / 2;
        }
        sum += is_alike * 2 * pairs[i].weight * mean;
        total += is_alike * 2 * pairs[i].weight;
    }
    return sum / total;
}

static void darken(image *map, int x, int y, double openness) {
    float rgba[4];
    image_get(map, x, y, rgba);
    if (openness < rgba[0])
        texel_write(map, x, y, (vector){openness, rgba[1], rgba[2]}, true);
}

static void write_row(void *shared, size_t row) {
    const filtering *work = shared;
    const bake_desc *desc = work->desc;
    for (int x = 0, y = (int)row; x < desc->layout->width; x++) {
        if (!atlas_owner(desc->layout, x, y))
            continue;
        double openness = smoothed_openness(work, x, y);
        if (desc->wanted[BAKE_OCCLUSION])
            darken(&work->result->maps[BAKE_OCCLUSION], x, y, openness);
        if (desc->wanted[BAKE_ORM])
            darken(&work->result->maps[BAKE_ORM], x, y, openness);
    }
}

void occlusion_write_maps(const bake_desc *desc, const raw_maps *raw, bake_result *result) {
    if (raw->openness)
        parallel_for((size_t)desc->layout->height, write_row, &(filtering){desc, raw, result});
}
