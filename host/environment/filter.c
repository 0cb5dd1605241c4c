/* The prefiltering of Karis, "Real Shading in Unreal Engine 4" (2013), as a sum over every texel
 * and not over random samples, so that a small sun leaves no fireflies.
 *
 * To make that quick, the lobe is cut into overlapping rings. The sharp middle is summed on a fine
 * grid, and each ring beyond, twice as wide and as smooth, on a grid half as fine. */
#include "environment/filter.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "environment/irradiance.h"

#include <string.h>

enum { GRID_COUNT = 5, RING_TEXELS = 8, IRRADIANCE_GRID = 2 };
_Static_assert(FILTER_WIDEST >> (GRID_COUNT - 1) == FILTER_NARROWEST, "one grid for each width");

typedef struct ring {
    const panorama *source;
    panorama *target; /* as large as the source */
    double alpha_squared;
    /* It fades in over the outer half of `inner`, and out over that of `outer`. Zero is no fade. */
    double inner_radians, outer_radians;
} ring;

static double ring_radians(int grid) {
    return RING_TEXELS * 2 * M_PI / (FILTER_WIDEST >> grid);
}

static double inside(double radians, double edge) {
    double t = fmin(fmax(2 - 2 * radians / edge, 0), 1);
    return t * t * (3 - 2 * t);
}

/* GGX times the cosine, for light at that cosine from a normal that faces the eye. */
static double ring_weight(const ring *part, double cosine) {
    double root = (1 + cosine) / 2 * (part->alpha_squared - 1) + 1;
    double radians = acos(fmin(cosine, 1));
    double share = (part->outer_radians ? inside(radians, part->outer_radians) : 1) -
                   (part->inner_radians ? inside(radians, part->inner_radians) : 0);
    return share * cosine * part->alpha_squared / (root * root);
}

/* Between two rows, a weight depends only on how many columns apart the texels are. */
static void add_row(const ring *part, int target_y, int source_y) {
    int width = part->source->width, height = part->source->height;
    double to = panorama_polar_radians(target_y, height);
    double from = panorama_polar_radians(source_y, height);
    double along = cos(to) * cos(from), across = sin(to) * sin(from);
    double least_cosine = part->outer_radians ? cos(part->outer_radians) : 0;
    if (along + across <= least_cosine)
        return;

    panorama_texel twice[FILTER_WIDEST];
    memcpy(twice, &part->source->texels[source_y * width], width * sizeof *twice);
    memcpy(twice + width, twice, width * sizeof *twice);
    panorama_texel *out = &part->target->texels[target_y * width];
    /* A coarser grid's texel stands for more of the sphere. */
    double texel_area = 1.0 / (width * height);
    for (int apart = 0; apart <= width / 2; apart++) {
        double cosine = along + across * cos(2 * M_PI * apart / width);
        if (cosine <= least_cosine)
            break;
        bool counted_twice = apart == 0 || apart == width / 2;
        float weight = (float)(ring_weight(part, cosine) * texel_area * (counted_twice ? 0.5 : 1));
        const panorama_texel *right = twice + apart, *left = twice + width - apart;
        for (int x = 0; x < width; x++)
            out[x] += weight * (left[x] + right[x]);
    }
}

static void sum_ring(void *shared, size_t y) {
    const ring *part = shared;
    for (int source_y = 0; source_y < part->source->height; source_y++)
        add_row(part, (int)y, source_y);
}

/* Replaces `map`, which may be empty, by its likeness at another width. */
static bool widen(panorama *map, int width, veneer_error *error) {
    panorama wider;
    if (!panorama_create(width, &wider, error))
        return false;
    panorama_source narrow = panorama_as_source(map);
    if (map->texels)
        panorama_add(&wider, &narrow);
    panorama_free(map);
    *map = wider;
    return true;
}

static bool filter_level(const panorama grids[GRID_COUNT], int level, panorama *sum,
                         veneer_error *error) {
    int coarsest = GRID_COUNT - 1, finest = level < coarsest ? level : coarsest;
    for (int grid = coarsest; grid >= finest; grid--) {
        if (!widen(sum, grids[grid].width, error))
            return false;
        ring part = {
            .source = &grids[grid],
            .target = sum,
            .alpha_squared = pow(level / (FILTER_LEVEL_COUNT - 1.0), 4),
            .inner_radians = grid == finest ? 0 : ring_radians(grid - 1),
            .outer_radians = grid == coarsest ? 0 : ring_radians(grid),
        };
        parallel_for(sum->height, sum_ring, &part);
    }
    return true;
}

static bool make_grids(const panorama_source *source, panorama grids[GRID_COUNT],
                       veneer_error *error) {
    panorama_source finer = *source;
    for (int grid = 0; grid < GRID_COUNT; grid++) {
        if (!panorama_create(FILTER_WIDEST >> grid, &grids[grid], error))
            return false;
        panorama_add(&grids[grid], &finer);
        if (grid == 0)
            panorama_weigh(&grids[0]);
        finer = panorama_as_source(&grids[grid]);
    }
    return true;
}

bool filter_environment(const panorama_source *source, filtered_levels *made, veneer_error *error) {
    *made = (filtered_levels){0};
    panorama grids[GRID_COUNT] = {0};
    bool ok = make_grids(source, grids, error);
    for (int level = 1; ok && level < FILTER_LEVEL_COUNT - 1; level++)
        ok = filter_level(grids, level, &made->levels[level], error);
    ok =
        ok && irradiance_sum(&grids[IRRADIANCE_GRID], &made->levels[FILTER_LEVEL_COUNT - 1], error);
    made->levels[0] = grids[0];
    for (int grid = 1; grid < GRID_COUNT; grid++)
        panorama_free(&grids[grid]);
    if (!ok)
        filter_free(made);
    return ok;
}

void filter_free(filtered_levels *filtered) {
    for (int level = 0; level < FILTER_LEVEL_COUNT; level++)
        panorama_free(&filtered->levels[level]);
}
