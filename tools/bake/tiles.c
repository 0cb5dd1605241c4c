#include "bake/tiles.h"

#include "base/parallel.h"

#include <pthread.h>

/* A tile's rays make one batch, and meet the same few triangles. A job is a run of tiles. A shader
 * evaluates a wave of jobs at a time. */
enum { TILE_SIDE = 8, TILE_TEXELS = TILE_SIDE * TILE_SIDE, TILES_A_JOB = 16, JOBS_A_WAVE = 48 };

typedef struct tile {
    size_t count;
    size_t first_point; /* among those of its wave */
    texel texels[TILE_TEXELS];
} tile;

typedef struct baking {
    const texel_context *context;
    const laid_triangle *triangles;
    size_t columns, tile_count, job_count;
    pthread_mutex_t lock;
    size_t jobs_done;
    /* Only with a shader. */
    size_t first_job;
    tile *wave;
    material_point *points;
    material_value *values;
} baking;

static void gather_texels(const baking *work, size_t number, tile *block) {
    const atlas *layout = work->context->desc->layout;
    int left = (int)(number % work->columns) * TILE_SIDE,
        top = (int)(number / work->columns) * TILE_SIDE;
    block->count = 0;
    for (int i = 0; i < TILE_TEXELS; i++) {
        /* In Morton order, so that each packet of rays is a square. */
        int x = left + (i & 1) + (i >> 1 & 2) + (i >> 2 & 4);
        int y = top + (i >> 1 & 1) + (i >> 2 & 2) + (i >> 3 & 4);
        const facet *owner =
            x < layout->width && y < layout->height ? atlas_owner(layout, x, y) : NULL;
        if (!owner)
            continue;
        texel *at = &block->texels[block->count++];
        at->x = x;
        at->y = y;
        at->place = samples_locate(layout, &work->triangles[owner - layout->facets], x, y);
        at->sums = (texel_sums){0};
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
        low_point centre;
        samples_point(&block->texels[i].place, (const double[2]){0, 0}, &centre);
        centres[i] = projection_aim(rig, &centre);
        aims[i] = &centres[i];
    }
}

static void trace_tile(baking *work, size_t number, tile *block, bake_counts *counts) {
    const bake_desc *desc = work->context->desc;
    gather_texels(work, number, block);
    const size_t count = block->count;
    probe centres[TILE_TEXELS];
    const probe *aims[TILE_TEXELS] = {0};
    aim_texels(desc->rig, block, centres, aims);
    for (int sample = 0; count && sample < desc->samples; sample++) {
        const laid_triangle *triangles[TILE_TEXELS];
        low_point points[TILE_TEXELS];
        high_point found[TILE_TEXELS];
        double offset[2];
        sample_offset(sample, desc->samples, offset);
        for (size_t i = 0; i < count; i++)
            triangles[i] = samples_point(&block->texels[i].place, offset, &points[i]);
        project_aimed_points(desc->rig, points, aims, count, found);
        for (size_t i = 0; i < count; i++) {
            texel_add(work->context, &block->texels[i], triangles[i], &points[i], &found[i]);
            counts->missed += found[i].missed;
            counts->behind += found[i].behind;
            counts->fronts += !found[i].missed && !found[i].behind;
        }
        counts->rays += count;
    }
    for (size_t i = 0; i < count; i++)
        if (block->texels[i].sums.misses)
            note_misses(work, &block->texels[i]);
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
    tile block;
    for (size_t i = job * TILES_A_JOB; i < work->tile_count && i < (job + 1) * TILES_A_JOB; i++) {
        trace_tile(work, i, &block, &counts);
        for (size_t j = 0; j < block.count; j++)
            texel_store(work->context, &block.texels[j], NULL);
    }
    finish_job(work, &counts);
}

static void trace_wave_job(void *shared, size_t job) {
    baking *work = shared;
    bake_counts counts = {0};
    for (size_t i = job * TILES_A_JOB; i < (job + 1) * TILES_A_JOB; i++) {
        size_t number = work->first_job * TILES_A_JOB + i;
        work->wave[i].count = 0;
        if (number < work->tile_count)
            trace_tile(work, number, &work->wave[i], &counts);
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
                   .columns = (size_t)(layout->width + TILE_SIDE - 1) / TILE_SIDE,
                   .lock = PTHREAD_MUTEX_INITIALIZER};
    work.tile_count = work.columns * ((size_t)(layout->height + TILE_SIDE - 1) / TILE_SIDE);
    work.job_count = (work.tile_count + TILES_A_JOB - 1) / TILES_A_JOB;
    if (context->reads_material && context->desc->shader.evaluate)
        return bake_waves(&work, error);
    parallel_for(work.job_count, bake_job, &work);
    return true;
}
