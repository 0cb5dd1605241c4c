#include "bake/bake.h"

#include "atlas/pad.h"
#include "bake/texel.h"
#include "base/parallel.h"

#include <pthread.h>

/* Texels go in square blocks, so that a batch of rays meets the same few triangles. */
enum { BLOCK = 8 };

const char *const bake_map_names[BAKE_MAP_COUNT + 1] = {
    "normal", "object", "occlusion", "height", "curvature", "thickness", "color", "misses"};

typedef struct baking {
    const bake_desc *desc;
    bake_result *result;
    hemisphere around;
    pthread_mutex_t lock;
    size_t rows_done;
} baking;

/* A rank-1 lattice, so that no two samples share a row or a column; one sample is the centre. */
static void sample_offset(int sample, int count, double offset[2]) {
    static const double rotated_grid[4] = {0.125, -0.375, 0.375, -0.125};
    offset[0] = (sample + 0.5) / count - 0.5;
    offset[1] = count == 4 ? rotated_grid[sample]
                           : remainder((sample - (count - 1) / 2.0) * 0.6180339887, 1);
}

static size_t gather_block(const atlas *layout, int left, int top, texel *texels) {
    size_t count = 0;
    for (int i = 0; i < BLOCK * BLOCK; i++) {
        /* In Morton order, since Embree traces each eight together. */
        int x = left + (i & 1) + (i >> 1 & 2) + (i >> 2 & 4);
        int y = top + (i >> 1 & 1) + (i >> 2 & 2) + (i >> 3 & 4);
        const facet *owner =
            x < layout->width && y < layout->height ? atlas_owner(layout, x, y) : NULL;
        if (!owner)
            continue;
        texels[count] = (texel){.x = x, .y = y, .owner = owner};
        atlas_place(layout, owner, x, y, texels[count++].centre);
    }
    return count;
}

static void note_misses(baking *work, const texel *at) {
    const atlas *layout = work->desc->layout;
    miss_cell *cell = &work->result->misses[at->y * MISS_CELLS / layout->height * MISS_CELLS +
                                            at->x * MISS_CELLS / layout->width];
    pthread_mutex_lock(&work->lock);
    if (!cell->count || at->y < cell->y || (at->y == cell->y && at->x < cell->x))
        *cell = (miss_cell){cell->count, at->x, at->y, work->desc->parts[at->owner->part]};
    cell->count += (size_t)at->misses;
    pthread_mutex_unlock(&work->lock);
}

static void bake_block(baking *work, int left, int top, bake_counts *counts) {
    const bake_desc *desc = work->desc;
    texel texels[BLOCK * BLOCK];
    low_point points[BLOCK * BLOCK];
    high_point found[BLOCK * BLOCK];
    size_t count = gather_block(desc->layout, left, top, texels);
    for (int sample = 0; count && sample < desc->samples; sample++) {
        double offset[2];
        sample_offset(sample, desc->samples, offset);
        for (size_t i = 0; i < count; i++)
            points[i] = texel_point(desc, &texels[i], offset[0], offset[1]);
        project_points(desc->rig, points, count, found);
        for (size_t i = 0; i < count; i++) {
            texel_add(desc, &work->around, &texels[i], &found[i]);
            counts->behind += found[i].behind;
        }
    }
    for (const texel *at = texels; at < texels + count; at++) {
        counts->clipped += !texel_store(desc, at, work->result->maps);
        counts->rays += (size_t)desc->samples;
        counts->missed += (size_t)at->misses;
        if (at->misses)
            note_misses(work, at);
    }
}

static size_t row_count(const atlas *layout) {
    return (size_t)(layout->height + BLOCK - 1) / BLOCK;
}

static void bake_row(void *shared, size_t row) {
    baking *work = shared;
    const bake_desc *desc = work->desc;
    bake_counts counts = {0}, *all = &work->result->counts;
    for (int left = 0; left < desc->layout->width; left += BLOCK)
        bake_block(work, left, (int)row * BLOCK, &counts);
    pthread_mutex_lock(&work->lock);
    *all = (bake_counts){all->rays + counts.rays, all->missed + counts.missed,
                         all->behind + counts.behind, all->clipped + counts.clipped};
    if (desc->progress)
        desc->progress(desc->user, ++work->rows_done, row_count(desc->layout));
    pthread_mutex_unlock(&work->lock);
}

/* Pads the islands, and fills what that leaves with the value that changes nothing. */
static bool surround(const bake_desc *desc, bake_map map, image *picture, veneer_error *error) {
    static const float neutrals[BAKE_MAP_COUNT][4] = {[BAKE_NORMAL] = {0.5f, 0.5f, 1},
                                                      [BAKE_OCCLUSION] = {1},
                                                      [BAKE_HEIGHT] = {0.5f},
                                                      [BAKE_CURVATURE] = {0.5f},
                                                      [BAKE_THICKNESS] = {1}};
    size_t width = (size_t)picture->width, count = width * (size_t)picture->height;
    uint8_t *filled = memory_try(count, 1, error);
    for (size_t i = 0; filled && i < count; i++)
        filled[i] = desc->layout->owners[i] != 0;
    bool padded =
        filled && pad_islands(picture, filled, map == BAKE_MISSES ? 0 : desc->padding, error);
    for (size_t i = 0; padded && i < count; i++)
        if (!filled[i])
            image_set(picture, (int)(i % width), (int)(i / width), neutrals[map]);
    free(filled);
    return padded;
}

bool bake_maps(const bake_desc *desc, bake_result *result, veneer_error *error) {
    *result = (bake_result){0};
    for (bake_map map = 0; map < BAKE_MAP_COUNT; map++) {
        bool colored = map == BAKE_NORMAL || map == BAKE_OBJECT || map == BAKE_COLOR;
        result->maps[map] =
            (image){desc->layout->width, desc->layout->height, colored ? 3 : 1, desc->type, NULL};
        if (desc->wanted[map] && !image_allocate(&result->maps[map], error))
            return false;
    }
    int rays_a_sample = (desc->rays + desc->samples - 1) / desc->samples;
    baking work = {.desc = desc,
                   .result = result,
                   .around = hemisphere_create(rays_a_sample * desc->samples),
                   .lock = PTHREAD_MUTEX_INITIALIZER};
    parallel_for(row_count(desc->layout), bake_row, &work);
    free(work.around.directions);
    for (bake_map map = 0; map < BAKE_MAP_COUNT; map++)
        if (desc->wanted[map] && !surround(desc, map, &result->maps[map], error))
            return false;
    return true;
}

void bake_result_free(bake_result *result) {
    for (bake_map map = 0; map < BAKE_MAP_COUNT; map++)
        image_free(&result->maps[map]);
}
