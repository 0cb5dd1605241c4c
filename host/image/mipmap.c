/* Rows flow through the levels as floats and are rounded only to be stored, so no level inherits
 * another's rounding, and a row is averaged while it is still in the cache. */
#include "image/mipmap.h"

#include "base/color.h"
#include "base/memory.h"
#include "base/parallel.h"

#include <assert.h>
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>
#include <veneer/plugin.h>

/* Bands of the source go this many levels down in parallel. What is left is small. */
enum { BAND_LEVELS = 3, BAND_TEXELS = 1 << 18, FULL_16 = 65535 };

/* A row of floats holds `width` RGBA values, then for a normal map `width` mean unit normals. */
typedef float quad __attribute__((vector_size(16)));

typedef struct plan {
    const image *source;
    mipmap *chain;
    bool decode_16, flip_green, rebuild_z, cutout;
    int planes;      /* quads a texel */
    int seam;        /* the last level that the bands make */
    int band_rows;   /* of that level */
    quad *seam_rows; /* that level */
    atomic_bool out_of_memory;
} plan;

/* Makes the levels after `first_level`, and stores rows `begin` to `end` of level `last_level` with
 * all that lies under them. */
typedef struct band {
    const plan *whole;
    int first_level, last_level, begin, end;
    quad *rows[MIPMAP_MOST_LEVELS]; /* three a level, used in turn */
    int made[MIPMAP_MOST_LEVELS];   /* one past the last row made */
} band;

static float linear_from_8[256];
static uint8_t srgb_from_16[FULL_16 + 1];
static uint16_t linear_from_16[FULL_16 + 1];

static void fill_tables_8(void) {
    int next = 0;
    for (int code = 0; code < 256; code++) {
        linear_from_8[code] = linear_from_srgb(code / 255.0f);
        float limit = linear_from_srgb((code + 0.5f) / 255) * FULL_16;
        while (next <= FULL_16 && next < limit)
            srgb_from_16[next++] = (uint8_t)code;
    }
}

static void fill_table_16(void) {
    for (int code = 0; code <= FULL_16; code++)
        linear_from_16[code] = (uint16_t)lrintf(linear_from_srgb((float)code / FULL_16) * FULL_16);
}

static void *row_of(const image *picture, int y) {
    static const size_t bytes[] = {[IMAGE_U8] = 1, [IMAGE_U16] = 2, [IMAGE_F32] = 4};
    return (char *)picture->pixels +
           (size_t)y * picture->width * picture->channels * bytes[picture->type];
}

/* The loops that differ only by the type of a channel. `full` stands for 1, and `half` rounds. */
#define DEFINE_CHANNEL_LOOPS(name, type, full, half)                                               \
    typedef type channel_##name;                                                                   \
    static void expand_##name(const plan *whole, int y, void *row) {                               \
        const channel_##name *restrict in = row_of(whole->source, y);                              \
        channel_##name *restrict out = row;                                                        \
        size_t width = (size_t)whole->source->width, channels = (size_t)whole->source->channels;   \
        if (channels == 4)                                                                         \
            memcpy(out, in, width * 4 * sizeof *in);                                               \
        for (size_t x = 0; channels == 3 && x < width; x++) {                                      \
            memcpy(&out[x * 4], &in[x * 3], 3 * sizeof *in);                                       \
            out[x * 4 + 3] = (full);                                                               \
        }                                                                                          \
        for (size_t x = 0; channels < 3 && x < width; x++) {                                       \
            out[x * 4] = out[x * 4 + 1] = out[x * 4 + 2] = in[x * channels];                       \
            out[x * 4 + 3] = channels == 2 ? in[x * 2 + 1] : (full);                               \
        }                                                                                          \
        for (size_t x = 0; whole->flip_green && x < width; x++)                                    \
            out[x * 4 + 1] = (full)-out[x * 4 + 1];                                                \
        const float unit = 1.0f / (full);                                                          \
        for (size_t x = 0; whole->rebuild_z && x < width; x++)                                     \
            out[x * 4 + 2] =                                                                       \
                image_rebuilt_blue(out[x * 4] * unit, out[x * 4 + 1] * unit) * (full) + (half);    \
    }                                                                                              \
    static void widen_##name(const void *row, size_t count, float *restrict out) {                 \
        const channel_##name *restrict in = row;                                                   \
        for (size_t i = 0; i < count; i++)                                                         \
            out[i] = in[i] * (1.0f / (full));                                                      \
    }                                                                                              \
    static void narrow_##name(const float *restrict in, size_t count, void *row) {                 \
        channel_##name *restrict out = row;                                                        \
        for (size_t i = 0; i < count; i++)                                                         \
            out[i] = in[i] * (full) + (half);                                                      \
    }                                                                                              \
    static size_t count_blue_##name(const image *source, int y) {                                  \
        const channel_##name *in = row_of(source, y);                                              \
        size_t count = 0;                                                                          \
        for (int x = 0; x < source->width; x++)                                                    \
            count += in[x * source->channels + 2] * 2 > (full);                                    \
        return count;                                                                              \
    }

DEFINE_CHANNEL_LOOPS(8, uint8_t, 255, 0.5f)
DEFINE_CHANNEL_LOOPS(16, uint16_t, FULL_16, 0.5f)
DEFINE_CHANNEL_LOOPS(32, float, 1, 0)

static const struct {
    void (*expand)(const plan *whole, int y, void *row);
    void (*widen)(const void *row, size_t count, float *out);
    void (*narrow)(const float *in, size_t count, void *row);
    size_t (*count_blue)(const image *source, int y);
} loops[] = {
    [IMAGE_U8] = {expand_8, widen_8, narrow_8, count_blue_8},
    [IMAGE_U16] = {expand_16, widen_16, narrow_16, count_blue_16},
    [IMAGE_F32] = {expand_32, widen_32, narrow_32, count_blue_32},
};

/* A tangent map with Z has blue above a half wherever it was baked. Compression noise on a blue of
 * zero gets that far only at the odd sharp corner. */
static bool lacks_blue(const image *source) {
    size_t allowed = (size_t)source->width * source->height / 1000, found = 0;
    for (int y = 0; source->channels >= 3 && y < source->height && found <= allowed; y++)
        found += loops[source->type].count_blue(source, y);
    return source->channels >= 3 && found <= allowed;
}

static void widen_srgb(const uint8_t *restrict in, size_t width, quad *restrict out) {
    for (size_t x = 0; x < width; x++, in += 4)
        out[x] = (quad){linear_from_8[in[0]], linear_from_8[in[1]], linear_from_8[in[2]],
                        in[3] * (1.0f / 255)};
}

static void narrow_srgb(const quad *restrict in, size_t width, uint8_t *restrict out) {
    typedef int whole_quad __attribute__((vector_size(16)));
    for (size_t x = 0; x < width; x++, out += 4) {
        whole_quad scaled = __builtin_convertvector(
            in[x] * (quad){FULL_16, FULL_16, FULL_16, 255} + 0.5f, whole_quad);
        for (int i = 0; i < 3; i++)
            out[i] = srgb_from_16[scaled[i]];
        out[3] = (uint8_t)scaled[3];
    }
}

static void normalise(const float *restrict in, size_t width, float *restrict out) {
    for (size_t i = 0; i < width * 4; i += 4) {
        float x = in[i] - 0.5f, y = in[i + 1] - 0.5f, z = in[i + 2] - 0.5f;
        float scale = 1 / sqrtf(x * x + y * y + z * z + 1e-20f);
        out[i] = x * scale;
        out[i + 1] = y * scale;
        out[i + 2] = z * scale;
        out[i + 3] = 0;
    }
}

/* Toksvig, "Mipmapping Normal Maps", 2005. */
static void store_spread(const float *restrict means, size_t width, uint8_t *restrict out) {
    for (size_t x = 0; x < width; x++) {
        const float *mean = &means[x * 4];
        float length = sqrtf(mean[0] * mean[0] + mean[1] * mean[1] + mean[2] * mean[2] + 1e-12f);
        int spread = (int)(sqrtf(fabsf(1 - length) / length) * 255 + 0.5f);
        out[x] = (uint8_t)(spread < 255 ? spread : 255);
    }
}

/* Under an odd height a band also reads a few rows that the next band stores. */
static bool owns(const band *part, int level, int y) {
    return part->end == part->whole->chain->levels[part->last_level].height ||
           y < part->end << (part->last_level - level);
}

/* What a cut-out's texel is multiplied by. Where all is clear, the colours still count. */
static quad cutout_weight(quad texel) {
    float weight = fmaxf(texel[3], 0) + 1e-5f;
    return (quad){weight, weight, weight, 1};
}

/* `spare` is room for a row that is not to be stored. */
static void read_source(const band *part, int y, quad *out, void *spare) {
    const plan *whole = part->whole;
    const image *top = &whole->chain->levels[0];
    size_t width = (size_t)top->width;
    void *row = owns(part, 0, y) ? row_of(top, y) : spare;
    loops[top->type].expand(whole, y, row);
    for (uint16_t *texel = row; whole->decode_16 && texel < (uint16_t *)row + width * 4; texel += 4)
        for (int i = 0; i < 3; i++)
            texel[i] = linear_from_16[texel[i]];
    if (whole->chain->srgb)
        widen_srgb(row, width, out);
    else
        loops[top->type].widen(row, width * 4, (float *)out);
    for (size_t x = 0; whole->cutout && x < width; x++)
        out[x] *= cutout_weight(out[x]);
    if (whole->planes == 2)
        normalise((float *)out, width, (float *)(out + width));
}

static void narrow(const mipmap *chain, const quad *in, size_t count, void *out) {
    if (chain->srgb)
        narrow_srgb(in, count, out);
    else
        loops[chain->levels[0].type].narrow((const float *)in, count * 4, out);
}

static void store(const plan *whole, int level, int y, const quad *row) {
    const image *target = &whole->chain->levels[level];
    size_t width = (size_t)target->width;
    char *out = row_of(target, y);
    size_t texel_bytes = (size_t)((char *)row_of(target, y + 1) - out) / width;
    for (size_t x = 0; whole->cutout && x < width; x++) {
        quad texel = row[x] / cutout_weight(row[x]);
        narrow(whole->chain, &texel, 1, out + x * texel_bytes);
    }
    if (!whole->cutout)
        narrow(whole->chain, row, width, out);
    if (whole->planes == 2)
        store_spread((const float *)(row + width), width, row_of(&whole->chain->spread[level], y));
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
        return whole->seam_rows + y * length;
    quad *out = part->rows[level] + y % 3 * length;
    if (y < part->made[level])
        return out;
    part->made[level] = y + 1;
    if (level == 0) {
        read_source(part, y, out, part->rows[0] + 3 * length);
        return out;
    }
    const image *larger = &whole->chain->levels[level - 1];
    footprint down = footprint_of(larger->height, y);
    if (down.count == 2 && larger->width % 2 == 0) {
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
        total += (size_t)levels[level].width * (3 * whole->planes + (level == 0));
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
        if (part.last_level == whole->seam)
            memcpy(whole->seam_rows + y * length, row, length * sizeof *row);
    }
    free(room);
}

static void run_top_band(void *shared, size_t index) {
    plan *whole = shared;
    int begin = (int)index * whole->band_rows, end = begin + whole->band_rows;
    int height = whole->chain->levels[whole->seam].height;
    run_band(whole, (band){.whole = whole,
                           .last_level = whole->seam,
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
    whole->seam = last < BAND_LEVELS ? last : BAND_LEVELS;
    whole->band_rows = (BAND_TEXELS / whole->source->width >> whole->seam) + 1;
    const image *seam = &whole->chain->levels[whole->seam];
    whole->seam_rows =
        memory_try((size_t)seam->width * seam->height * whole->planes, sizeof(quad), error);
    if (!whole->seam_rows)
        return false;
    parallel_for((size_t)(seam->height - 1) / whole->band_rows + 1, run_top_band, whole);
    if (last > whole->seam)
        run_band(whole,
                 (band){.whole = whole, .first_level = whole->seam, .last_level = last, .end = 1});
    free(whole->seam_rows);
    return !whole->out_of_memory || fail_system(error, "out of memory for mip levels");
}

bool mipmap_build(const image *source, const mipmap_desc *desc, mipmap *chain,
                  veneer_error *error) {
    static pthread_once_t once_8 = PTHREAD_ONCE_INIT, once_16 = PTHREAD_ONCE_INIT;
    bool color = desc->content == VENEER_CONTENT_COLOR;
    bool tangent = desc->content == VENEER_CONTENT_TANGENT_NORMALS;
    bool normals = tangent || desc->content == VENEER_CONTENT_OBJECT_NORMALS;
    *chain = (mipmap){.srgb = color && source->type == IMAGE_U8};
    plan whole = {
        .source = source,
        .chain = chain,
        .decode_16 = color && source->type == IMAGE_U16,
        .flip_green = desc->directx_green,
        .cutout = desc->cutout,
        .rebuild_z = tangent && lacks_blue(source),
        .planes = normals ? 2 : 1,
    };
    if (chain->srgb)
        pthread_once(&once_8, fill_tables_8);
    if (whole.decode_16)
        pthread_once(&once_16, fill_table_16);
    if (allocate_levels(source, normals, chain, error) && fill_levels(&whole, error))
        return true;
    mipmap_free(chain);
    return false;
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
