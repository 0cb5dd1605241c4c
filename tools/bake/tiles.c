#include "bake/tiles.h"

#include "bake/shared_fans.h"
#include "base/parallel.h"

#include <pthread.h>

/* A tile is a batch of texels that lie near each other. A job is a block (see centres.h), which it
 * bakes as tiles. A shader evaluates a wave of jobs at a time. */
enum { TILE_SIDE = 8, TILE_TEXELS = TILE_SIDE * TILE_SIDE, JOBS_A_WAVE = 48 };
enum { TILES_A_SIDE = (BLOCK_SIDE + TILE_SIDE - 1) / TILE_SIDE };
enum { TILES_A_JOB = TILES_A_SIDE * TILES_A_SIDE };

typedef struct tile {
    size_t count;
    size_t first_point; /* among those of its wave */
    texel texels[TILE_TEXELS];
} tile;

typedef struct baking {
    const texel_context *context;
    const laid_triangle *triangles;
    size_t columns, job_count;
    bool is_adaptive;
    pthread_mutex_t lock;
    size_t jobs_done;
    /* Only with a shader. */
    size_t first_job;
    tile *wave;
    material_point *points;
    material_value *values;
} baking;

static void find_block(const baking *work, size_t job, int *left, int *top) {
    *left = (int)(job % work->columns) * BLOCK_SIDE;
    *top = (int)(job / work->columns) * BLOCK_SIDE;
}

/* Lists the texels of one of a job's tiles, but for those that are smooth. `grid` may be NULL. */
static void gather_texels(const baking *work, size_t job, int number, const centre_grid *grid,
                          tile *block) {
    const atlas *layout = work->context->desc->layout;
    int left, top;
    find_block(work, job, &left, &top);
    block->count = 0;
    for (int i = 0; i < TILE_TEXELS; i++) {
        /* In Morton order, so that each packet of rays is a square. */
        int column = number % TILES_A_SIDE * TILE_SIDE + (i & 1) + (i >> 1 & 2) + (i >> 2 & 4);
        int row = number / TILES_A_SIDE * TILE_SIDE + (i >> 1 & 1) + (i >> 2 & 2) + (i >> 3 & 4);
        int x = left + column, y = top + row;
        if (column >= BLOCK_SIDE || row >= BLOCK_SIDE || x >= layout->width ||
            y >= layout->height || (grid && grid->rows[row + 1][column + 1].is_smooth))
            continue;
        const facet *owner = atlas_owner(layout, x, y);
        if (owner)
            texel_begin(&block->texels[block->count++], x, y,
                        samples_locate(layout, &work->triangles[owner - layout->facets], x, y),
                        work->context->desc->samples);
    }
}

static void note_misses(baking *work, const texel *at) {
    const atlas *layout = work->context->desc->layout;
    miss_cell *cell =
        &work->context->result->misses[at->y * MISS_CELLS / layout->height * MISS_CELLS +
                                       at->x * MISS_CELLS / layout->width];
    pthread_mutex_lock(&work->lock);
    if (!cell->count || at->y < cell->y || (at->y == cell->y && at->x < cell->x))
        *cell = (miss_cell){cell->count, at->x, at->y, at->place.owner->part};
    cell->count += (size_t)at->sums.misses;
    pthread_mutex_unlock(&work->lock);
}

/* The samples of a texel that lies within one triangle all take the aim of its centre. */
static void aim_texels(const projection *rig, const tile *block, probe *centres,
                       const probe **aims) {
    for (size_t i = 0; i < block->count; i++) {
        if (!rig->finds_distance || !block->texels[i].place.is_within)
            continue;
        low_point middle;
        samples_point(&block->texels[i].place, (const double[2]){0, 0}, &middle);
        projection_aim(rig, &middle, &centres[i]);
        aims[i] = &centres[i];
    }
}

static void count_rays(const high_point *found, size_t rays, bake_counts *counts) {
    counts->rays += rays;
    counts->missed += found->missed * rays;
    counts->behind += found->behind * rays;
    counts->fronts += (!found->missed && !found->behind) * rays;
}

/* A texel's samples are traced side by side, so that rays stay together even if texels do not. */
static void trace_tile(baking *work, tile *block, bake_counts *counts) {
    const bake_desc *desc = work->context->desc;
    probe centres[TILE_TEXELS];
    const probe *aim_of_texel[TILE_TEXELS] = {0};
    aim_texels(desc->rig, block, centres, aim_of_texel);
    int sample = 0;
    for (size_t next = 0; next < block->count;) {
        texel *texels[RAY_BATCH];
        const probe *aims[RAY_BATCH];
        const laid_triangle *triangles[RAY_BATCH];
        low_point points[RAY_BATCH];
        high_point found[RAY_BATCH];
        size_t count = 0;
        for (; count < RAY_BATCH && next < block->count; count++) {
            double offset[2];
            sample_offset(sample, desc->samples, offset);
            texels[count] = &block->texels[next];
            aims[count] = aim_of_texel[next];
            triangles[count] = samples_point(&texels[count]->place, offset, &points[count]);
            sample = sample + 1 < desc->samples ? sample + 1 : 0;
            next += sample == 0;
        }
        project_aimed_points(desc->rig, points, aims, count, found);
        for (size_t i = 0; i < count; i++) {
            texel_add(work->context, texels[i], triangles[i], &points[i], &found[i]);
            count_rays(&found[i], 1, counts);
        }
    }
    for (size_t i = 0; i < block->count; i++)
        if (block->texels[i].sums.misses)
            note_misses(work, &block->texels[i]);
}

/* The one ray of a smooth texel is counted as all the samples that it stands for. */
static void store_smooth_texels(const texel_context *context, centre_grid *grid, int left, int top,
                                bake_counts *counts) {
    bool is_traced = context->traces_occlusion &&
                     shared_fans_trace(context->desc, &context->around, left, top, grid);
    for (int row = 0; row < BLOCK_SIDE; row++) {
        for (int column = 0; column < BLOCK_SIDE; column++) {
            const centre *middle = &grid->rows[row + 1][column + 1];
            if (!middle->is_smooth)
                continue;
            texel at;
            texel_begin(&at, left + column, top + row, middle->place, 1);
            at.known_openness = is_traced ? &middle->around : NULL;
            texel_add(context, &at, middle->place.owner, &middle->point, &middle->found);
            texel_store(context, &at, NULL);
            count_rays(&middle->found, (size_t)context->desc->samples, counts);
        }
    }
}

static void finish_job(baking *work, const bake_counts *counts) {
    const bake_desc *desc = work->context->desc;
    bake_counts *all = &work->context->result->counts;
    pthread_mutex_lock(&work->lock);
    all->rays += counts->rays;
    all->missed += counts->missed;
    all->behind += counts->behind;
    all->fronts += counts->fronts;
    if (desc->progress)
        desc->progress(desc->user, ++work->jobs_done, work->job_count);
    pthread_mutex_unlock(&work->lock);
}

static void bake_job(void *shared, size_t job) {
    baking *work = shared;
    bake_counts counts = {0};
    int left, top;
    find_block(work, job, &left, &top);
    centre_grid grid;
    bool has_smooth =
        work->is_adaptive && centres_trace(work->context->desc, work->triangles, left, top, &grid);
    if (has_smooth)
        store_smooth_texels(work->context, &grid, left, top, &counts);
    tile block;
    for (int i = 0; i < TILES_A_JOB; i++) {
        gather_texels(work, job, i, has_smooth ? &grid : NULL, &block);
        trace_tile(work, &block, &counts);
        for (size_t j = 0; j < block.count; j++)
            texel_store(work->context, &block.texels[j], NULL);
    }
    finish_job(work, &counts);
}

static void trace_wave_job(void *shared, size_t job) {
    baking *work = shared;
    bake_counts counts = {0};
    for (int i = 0; i < TILES_A_JOB; i++) {
        tile *block = &work->wave[job * TILES_A_JOB + (size_t)i];
        gather_texels(work, work->first_job + job, i, NULL, block);
        trace_tile(work, block, &counts);
    }
    finish_job(work, &counts);
}

static void store_wave_tile(void *shared, size_t index) {
    const baking *work = shared;
    const tile *block = &work->wave[index];
    const material_value *values = work->values + block->first_point;
    for (size_t i = 0; i < block->count; i++) {
        texel_store(work->context, &block->texels[i], values);
        values += block->texels[i].sums.patch_count;
    }
}

static bool bake_wave(baking *work, size_t jobs, veneer_error *error) {
    parallel_for(jobs, trace_wave_job, work);
    size_t count = 0;
    for (tile *block = work->wave; block < work->wave + jobs * TILES_A_JOB; block++) {
        block->first_point = count;
        for (size_t i = 0; i < block->count; i++) {
            texel_list_points(&block->texels[i], work->points + count);
            count += (size_t)block->texels[i].sums.patch_count;
        }
    }
    const material_shader *shader = &work->context->desc->shader;
    if (count && !shader->evaluate(shader->user, work->points, count, work->values, error))
        return false;
    parallel_for(jobs * TILES_A_JOB, store_wave_tile, work);
    return true;
}

static bool bake_waves(baking *work, veneer_error *error) {
    size_t tiles = (size_t)JOBS_A_WAVE * TILES_A_JOB, points = tiles * TILE_TEXELS * MOST_PATCHES;
    work->wave = memory_try(tiles, sizeof *work->wave, error);
    work->points = memory_try(points, sizeof *work->points, error);
    work->values = memory_try(points, sizeof *work->values, error);
    bool baked = work->wave && work->points && work->values;
    for (; baked && work->first_job < work->job_count; work->first_job += JOBS_A_WAVE) {
        size_t left = work->job_count - work->first_job;
        baked = bake_wave(work, left < JOBS_A_WAVE ? left : JOBS_A_WAVE, error);
    }
    free(work->wave);
    free(work->points);
    free(work->values);
    return baked;
}

bool tiles_bake(const texel_context *context, const laid_triangle *triangles, veneer_error *error) {
    const atlas *layout = context->desc->layout;
    baking work = {.context = context,
                   .triangles = triangles,
                   .columns = (size_t)(layout->width + BLOCK_SIDE - 1) / BLOCK_SIDE,
                   .is_adaptive = context->may_adapt &&
                                  centres_can_serve(context->desc, context->reads_material),
                   .lock = PTHREAD_MUTEX_INITIALIZER};
    work.job_count = work.columns * ((size_t)(layout->height + BLOCK_SIDE - 1) / BLOCK_SIDE);
    if (context->reads_material && context->desc->shader.evaluate)
        return bake_waves(&work, error);
    parallel_for(work.job_count, bake_job, &work);
    return true;
}
