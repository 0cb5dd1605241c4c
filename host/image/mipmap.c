/* Rows flow through the levels as floats and are rounded only to be stored, so no level inherits
 * another's rounding, and a row is averaged while it is still in the cache. */
#include "image/mipmap.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "image/rows.h"

#include <assert.h>
#include <stdatomic.h>
#include <string.h>

/* Horizontal bands of the source are reduced by this many levels in parallel. The remaining levels
 * are small, and one thread makes them. */
enum { BAND_LEVELS = 3, BAND_TEXELS = 1 << 18 };

typedef struct plan {
    const image *source;
    mipmap *chain;
    row_format format;
    int planes;          /* quads for each texel: 2 for normals, else 1 */
    int last_band_level; /* the last level that the bands make */
    int band_rows;       /* of that level */
    quad *band_results;  /* that level, as floats */
    atomic_bool out_of_memory;
} plan;

/* Makes the levels after `first_level`, and stores rows `begin` to `end` of level `last_level` with
 * all that lies under them. */
typedef struct band {
    const plan *whole;
    int first_level, last_level, begin, end;
    quad *rows[MIPMAP_MOST_LEVELS]; /* three rows for each level, used in turn */
    int made[MIPMAP_MOST_LEVELS];   /* one past the last row made */
} band;

/* Whether this band stores the row. When a level has an odd height, a band also reads a few rows
 * that the next band stores. */
static bool owns(const band *part, int level, int y) {
    return part->end == part->whole->chain->levels[part->last_level].height ||
           y < part->end << (part->last_level - level);
}

/* Makes a row of level 0. A row that another band stores goes to scratch memory, which holds two
 * rows. */
static const void *read_source(const band *part, int y) {
    const plan *whole = part->whole;
    const image *top = &whole->chain->levels[0];
    void *row = owns(part, 0, y) ? row_of(top, y)
                                 : part->rows[0] + (size_t)top->width * (3 * whole->planes + y % 2);
    rows_expand(&whole->format, whole->source, y, row);
    return row;
}

static void store(const plan *whole, int level, int y, const quad *row) {
    const image *target = &whole->chain->levels[level];
    rows_narrow(&whole->format, row, (size_t)target->width, row_of(target, y),
                whole->format.normals ? row_of(&whole->chain->spread[level], y) : NULL);
}

/* The texels, from 2 * `at` on, that lie under texel `at` of the next level. */
typedef struct footprint {
    int count;
    float shares[3];
} footprint;

static footprint footprint_of(int size, int at) {
    int half = size / 2;
    if (size == 1)
        return (footprint){1, {1}};
    if (size % 2 == 0)
        return (footprint){2, {0.5f, 0.5f}};
    float unit = 1.0f / size;
    return (footprint){3, {(half - at) * unit, half * unit, (at + 1) * unit}};
}

static void halve_even(const quad *upper, const quad *lower, int count, quad *restrict out) {
    for (int x = 0; x < count; x++)
        out[x] = (upper[2 * x] + upper[2 * x + 1] + lower[2 * x] + lower[2 * x + 1]) * 0.25f;
}

/* Adds `share` of a row, at half its width, to `out`. */
static void add_halved(const quad *row, int width, float share, quad *restrict out) {
    for (int x = 0; x < (width > 1 ? width / 2 : 1); x++) {
        footprint across = footprint_of(width, x);
        quad sum = {0};
        for (int i = 0; i < across.count; i++)
            sum += row[2 * x + i] * across.shares[i];
        out[x] += sum * share;
    }
}

/* Rows of a level are asked for in order; the last one may be asked for again. */
static const quad *make_row(band *part, int level, int y) {
    const plan *whole = part->whole;
    int width = whole->chain->levels[level].width;
    size_t length = (size_t)width * whole->planes;
    if (level == part->first_level && level > 0)
        return whole->band_results + y * length;
    quad *out = part->rows[level] + y % 3 * length;
    if (y < part->made[level])
        return out;
    part->made[level] = y + 1;
    if (level == 0) {
        rows_widen(&whole->format, read_source(part, y), (size_t)width, out);
        return out;
    }
    const image *larger = &whole->chain->levels[level - 1];
    footprint down = footprint_of(larger->height, y);
    bool even = down.count == 2 && larger->width % 2 == 0;
    if (even && level == 1 && larger->type == IMAGE_U8 && !whole->format.cutout) {
        const void *upper = read_source(part, 2 * y);
        rows_halve_bytes(&whole->format, upper, read_source(part, 2 * y + 1), (size_t)width, out);
    } else if (even) {
        const quad *upper = make_row(part, level - 1, 2 * y);
        halve_even(upper, make_row(part, level - 1, 2 * y + 1), (int)length, out);
    } else {
        memset(out, 0, length * sizeof *out);
        for (int i = 0; i < down.count; i++) {
            const quad *row = make_row(part, level - 1, 2 * y + i);
            for (int plane = 0; plane < whole->planes; plane++)
                add_halved(row + plane * larger->width, larger->width, down.shares[i],
                           out + plane * width);
        }
    }
    if (owns(part, level, y))
        store(whole, level, y, out);
    return out;
}

static void run_band(plan *whole, band part) {
    const image *levels = whole->chain->levels;
    size_t offsets[MIPMAP_MOST_LEVELS], total = 0;
    for (int level = part.first_level; level <= part.last_level; level++) {
        offsets[level] = total;
        total += (size_t)levels[level].width * (3 * whole->planes + 2 * (level == 0));
    }
    quad *room = malloc((total + 1) * sizeof *room);
    if (!room) {
        whole->out_of_memory = true;
        return;
    }
    for (int level = part.first_level; level <= part.last_level; level++)
        part.rows[level] = room + offsets[level];
    size_t length = (size_t)levels[part.last_level].width * whole->planes;
    for (int y = part.begin; y < part.end; y++) {
        const quad *row = make_row(&part, part.last_level, y);
        if (part.last_level == whole->last_band_level)
            memcpy(whole->band_results + y * length, row, length * sizeof *row);
    }
    free(room);
}

static void run_top_band(void *shared, size_t index) {
    plan *whole = shared;
    int begin = (int)index * whole->band_rows, end = begin + whole->band_rows;
    int height = whole->chain->levels[whole->last_band_level].height;
    run_band(whole, (band){.whole = whole,
                           .last_level = whole->last_band_level,
                           .begin = begin,
                           .end = end < height ? end : height});
}

static bool allocate_levels(const image *source, bool normals, mipmap *chain, veneer_error *error) {
    for (int width = source->width, height = source->height;;) {
        assert(chain->level_count < MIPMAP_MOST_LEVELS);
        image *level = &chain->levels[chain->level_count];
        image *spread = &chain->spread[chain->level_count++];
        *level = (image){.width = width, .height = height, .channels = 4, .type = source->type};
        if (normals)
            *spread = (image){.width = width, .height = height, .channels = 1, .type = IMAGE_U8};
        if (!image_allocate(level, error) || (normals && !image_allocate(spread, error)))
            return false;
        if (width == 1 && height == 1)
            return true;
        width = width > 1 ? width / 2 : 1;
        height = height > 1 ? height / 2 : 1;
    }
}

static bool fill_levels(plan *whole, veneer_error *error) {
    int last = whole->chain->level_count - 1;
    whole->last_band_level = last < BAND_LEVELS ? last : BAND_LEVELS;
    whole->band_rows = (BAND_TEXELS / whole->source->width >> whole->last_band_level) + 1;
    const image *reduced = &whole->chain->levels[whole->last_band_level];
    whole->band_results =
        memory_try((size_t)reduced->width * reduced->height * whole->planes, sizeof(quad), error);
    if (!whole->band_results)
        return false;
    parallel_for((size_t)(reduced->height - 1) / whole->band_rows + 1, run_top_band, whole);
    if (last > whole->last_band_level)
        run_band(whole, (band){.whole = whole,
                               .first_level = whole->last_band_level,
                               .last_level = last,
                               .end = 1});
    free(whole->band_results);
    return !whole->out_of_memory || fail_system(error, "out of memory for mip levels");
}

static void take_own_levels(const plan *whole, const mipmap_desc *desc) {
    for (int i = 0; i < desc->own_level_count; i++)
        for (int y = 0; y < desc->own_levels[i].height; y++)
            rows_expand(&whole->format, &desc->own_levels[i], y,
                        row_of(&whole->chain->levels[i + 1], y));
}

bool mipmap_build(const image *source, const mipmap_desc *desc, mipmap *chain,
                  veneer_error *error) {
    row_format format = rows_choose_format(source, desc);
    *chain = (mipmap){.srgb = format.srgb};
    plan whole = {source, chain, format, .planes = format.normals ? 2 : 1};
    if (!allocate_levels(source, format.normals, chain, error) || !fill_levels(&whole, error)) {
        mipmap_free(chain);
        return false;
    }
    take_own_levels(&whole, desc);
    return true;
}

void mipmap_free(mipmap *chain) {
    if (!chain)
        return;
    for (int level = 0; level < chain->level_count; level++) {
        image_free(&chain->levels[level]);
        image_free(&chain->spread[level]);
    }
    *chain = (mipmap){0};
}
