/* The picture is taken in blocks that stay in the cache through all five scales. A texel that must
 * not count is NaN, which spreads to every difference and every coarser texel that it touches. */
#include "normalmap/curl.h"

#include "base/memory.h"
#include "base/parallel.h"

#include <endian.h>
#include <string.h>

enum {
    BLOCK = CURL_TILE << (CURL_SCALES - 1),
    STRIDE = BLOCK + CURL_TILE,
    FEWEST_STRIPS = 32,
    MOST_STRIPS = 128
};

/* A row of a tile. */
typedef float lanes __attribute__((vector_size(4 * CURL_TILE)));
typedef int32_t lane_mask __attribute__((vector_size(4 * CURL_TILE)));
typedef float unaligned_lanes __attribute__((vector_size(4 * CURL_TILE), aligned(4), may_alias));
#define LANES_AT(floats) (*(unaligned_lanes *)(floats))
#define KEEP(values, where) ((lanes)((lane_mask)(values) & (where)))

/* Both versions give the same sums. */
#ifdef __x86_64__
#define ALSO_FOR_AVX2 __attribute__((target_clones("avx2", "default")))
#else
#define ALSO_FOR_AVX2
#endif

/* Red and green from 0 to 1, with a border of NaN on the right and below. */
typedef struct block {
    float red[BLOCK + 1][STRIDE], green[BLOCK + 1][STRIDE];
    int width, height; /* whole tiles */
} block;

/* Sums over a tile of products of the changes in red and green, rightward and upward. */
typedef struct products {
    float agreement, energy, mixing, grain, variation;
} products;

typedef struct gathering {
    const image *picture;
    const uint8_t *inside;
    curl_share share;
    curl_votes *votes;
    curl_totals (
        *rows)[CURL_SCALES]; /* one for each row of blocks, so that no sum depends on threads */
} gathering;

static inline int32_t word_at(const uint8_t *bytes) {
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return (int32_t)le32toh(word);
}

/* This and the next are quick forms of the loop in load_row, and return how many texels they did.
 * Bytes go eight texels at a time, as far as a whole word can be read at each. */
ALSO_FOR_AVX2 static int load_bytes(const image *picture, int left, int y, int count, float *red,
                                    float *green) {
    size_t step = (size_t)picture->channels;
    const uint8_t *from = (uint8_t *)picture->pixels + ((size_t)y * picture->width + left) * step;
    /* A block's rows are too short and far apart for the processor to see them coming. */
    size_t ahead = y + 4 < picture->height ? 4 * step * (size_t)picture->width : 0;
    int x = 0, end = left + count < picture->width ? count : count - 1;
    for (; x + 8 <= end; x += 8, from += 8 * step) {
        __builtin_prefetch(from + ahead);
        lane_mask words = {word_at(from),
                           word_at(from + step),
                           word_at(from + 2 * step),
                           word_at(from + 3 * step),
                           word_at(from + 4 * step),
                           word_at(from + 5 * step),
                           word_at(from + 6 * step),
                           word_at(from + 7 * step)};
        lane_mask r = words & 255, g = words >> 8 & 255, b = words >> 16 & 255;
        lane_mask blank = (r + b < 16) & (((g + 8) & 255) < 16);
        LANES_AT(red + x) =
            (lanes)((lane_mask)(__builtin_convertvector(r, lanes) * (1 / 255.0f)) | blank);
        LANES_AT(green + x) = __builtin_convertvector(g, lanes) * (1 / 255.0f);
    }
    return x;
}

static int load_shorts(const image *picture, int left, int y, int count, float *red, float *green) {
    size_t step = (size_t)picture->channels;
    const uint16_t *from = (uint16_t *)picture->pixels + ((size_t)y * picture->width + left) * step;
    for (int x = 0; x < count; x++, from += step) {
        bool blank = from[0] + from[2] < 3932 && (uint16_t)(from[1] + 1966) < 3932;
        red[x] = blank ? NAN : from[0] * (1 / 65535.0f);
        green[x] = from[1] * (1 / 65535.0f);
    }
    return count;
}

static void load_row(const image *picture, int left, int y, int count, float *red, float *green) {
    int x = picture->type == IMAGE_U8    ? load_bytes(picture, left, y, count, red, green)
            : picture->type == IMAGE_U16 ? load_shorts(picture, left, y, count, red, green)
                                         : 0;
    for (; x < count; x++) {
        float rgba[4];
        image_get(picture, left + x, y, rgba);
        red[x] = encoding_is_blank(rgba) ? NAN : rgba[0];
        green[x] = rgba[1];
    }
}

static int whole_tiles(int texels) {
    return (texels + CURL_TILE - 1) / CURL_TILE * CURL_TILE;
}

/* Rounds the block up to whole tiles, with NaN beyond its `width` and `height`. */
static void fence(block *part, int width, int height) {
    part->width = whole_tiles(width);
    part->height = whole_tiles(height);
    for (int y = 0; y <= part->height; y++)
        for (int x = y < height ? width : 0; x <= part->width; x++)
            part->red[y][x] = part->green[y][x] = NAN;
}

static void load_block(const image *picture, const uint8_t *inside, int left, int top, int rows,
                       block *part) {
    int width = picture->width - left < BLOCK ? picture->width - left : BLOCK;
    int height = picture->height - top < rows ? picture->height - top : rows;
    for (int y = 0; y < height; y++) {
        size_t first = (size_t)(top + y) * (size_t)picture->width + (size_t)left;
        load_row(picture, left, top + y, width, part->red[y], part->green[y]);
        for (int x = 0; inside && x < width; x++)
            part->red[y][x] = inside[first + (size_t)x] ? part->red[y][x] : NAN;
    }
    fence(part, width, height);
}

/* It may fill a row past `width`, where the fence then goes. */
ALSO_FOR_AVX2 static void halve_plane(float plane[][STRIDE], int width, int height) {
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x += 8) {
            const float *upper = &plane[2 * y][2 * x], *lower = &plane[2 * y + 1][2 * x];
            lanes left = LANES_AT(upper) + LANES_AT(lower);
            lanes right = LANES_AT(upper + 8) + LANES_AT(lower + 8);
            LANES_AT(&plane[y][x]) =
                (__builtin_shufflevector(left, right, 0, 2, 4, 6, 8, 10, 12, 14) +
                 __builtin_shufflevector(left, right, 1, 3, 5, 7, 9, 11, 13, 15)) *
                0.25f;
        }
    }
}

static void halve(block *part) {
    halve_plane(part->red, part->width / 2, part->height / 2);
    halve_plane(part->green, part->width / 2, part->height / 2);
    fence(part, part->width / 2, part->height / 2);
}

static inline float lane_sum(const lanes *all) {
    lanes sums = *all + __builtin_shufflevector(*all, *all, 4, 5, 6, 7, 0, 1, 2, 3);
    return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

/* Each change is taken across a square of four texels, so that all four have one centre. */
ALSO_FOR_AVX2 static products sum_tile(const block *part, int x, int top) {
    lanes agreement = {0}, energy = {0}, mixing = {0}, grain = {0}, rest = {0};
    for (int y = top; y < top + CURL_TILE; y++) {
        lanes rising = LANES_AT(&part->red[y][x + 1]) - LANES_AT(&part->red[y + 1][x]);
        lanes falling = LANES_AT(&part->red[y + 1][x + 1]) - LANES_AT(&part->red[y][x]);
        lane_mask known = rising + falling < INFINITY;
        lanes red_right = KEEP(rising + falling, known), red_up = KEEP(rising - falling, known);
        rising = LANES_AT(&part->green[y][x + 1]) - LANES_AT(&part->green[y + 1][x]);
        falling = LANES_AT(&part->green[y + 1][x + 1]) - LANES_AT(&part->green[y][x]);
        lanes green_right = KEEP(rising + falling, known), green_up = KEEP(rising - falling, known);
        agreement += red_up * green_right;
        energy += red_up * red_up + green_right * green_right;
        mixing += red_right * green_right + red_up * green_up;
        grain += red_right * red_up + green_right * green_up;
        rest += red_right * red_right + green_up * green_up;
    }
    rest += energy;
    return (products){lane_sum(&agreement), lane_sum(&energy), lane_sum(&mixing), lane_sum(&grain),
                      lane_sum(&rest)};
}

/* The energy that rounding alone leaves in a tile: a twelfth of a step squared for each of the four
 * texels of each of two changes, and a quarter as much after each halving. */
static float rounding_energy(const image *picture, int scale) {
    float step = picture->type == IMAGE_U8 ? 1 / 255.0f : 1 / 65535.0f;
    return CURL_TILE * CURL_TILE * 8 * step * step / 12 / (float)(1 << 2 * scale);
}

static curl_tile cast_vote(products sums, float rounding, curl_totals *total) {
    float scale = 1 / (sums.energy + rounding);
    total->weight += sums.energy * scale;
    total->mixing += 2 * sums.mixing * scale;
    total->variation += sums.variation * scale;
    return (curl_tile){2 * sums.agreement * scale, sums.grain * scale};
}

/* Whether a block varies along one axis at most, and so has no vote. Most of many maps is flat. */
static bool is_plain(const image *picture, int left, int top) {
    size_t texel = image_texel_bytes(picture), stride = texel * (size_t)picture->width;
    size_t bytes = texel * (size_t)(picture->width - left < BLOCK ? picture->width - left : BLOCK);
    const char *first = (char *)picture->pixels + (size_t)top * stride + (size_t)left * texel;
    bool rows_alike = true, columns_alike = true;
    for (int y = 0; y < BLOCK && top + y < picture->height && (rows_alike || columns_alike); y++) {
        const char *row = first + (size_t)y * stride;
        rows_alike = rows_alike && memcmp(row, first, bytes) == 0;
        columns_alike = columns_alike && memcmp(row, row + texel, bytes - texel) == 0;
    }
    return rows_alike || columns_alike;
}

static void gather_row(void *shared, size_t row) {
    const gathering *work = shared;
    block *part = memory_take(1, sizeof *part);
    int top = (int)row * BLOCK;
    for (int left = 0; left < work->picture->width; left += BLOCK) {
        if (!(work->share >> (row + (size_t)left / BLOCK) % 3 & 1) ||
            is_plain(work->picture, left, top))
            continue;
        load_block(work->picture, work->inside, left, top, BLOCK, part);
        for (int i = 0; i < CURL_SCALES; i++, halve(part)) {
            const curl_scale *scale = &work->votes->scales[i];
            float rounding = rounding_energy(work->picture, i);
            for (int y = 0; y < part->height; y += CURL_TILE) {
                curl_tile *tile = &scale->tiles[((top >> i) + y) / CURL_TILE * scale->width +
                                                (left >> i) / CURL_TILE];
                for (int x = 0; x < part->width; x += CURL_TILE)
                    *tile++ = cast_vote(sum_tile(part, x, y), rounding, &work->rows[row][i]);
            }
        }
    }
    free(part);
}

bool curl_allocate(const image *picture, curl_votes *votes, veneer_error *error) {
    *votes = (curl_votes){0};
    for (int i = 0; i < CURL_SCALES; i++) {
        curl_scale *scale = &votes->scales[i];
        scale->width = (picture->width - 1) / (CURL_TILE << i) + 1;
        scale->height = (picture->height - 1) / (CURL_TILE << i) + 1;
        scale->tiles =
            memory_try((size_t)scale->width * (size_t)scale->height, sizeof(curl_tile), error);
        if (!scale->tiles)
            return false;
    }
    return true;
}

void curl_gather(const image *picture, const uint8_t *inside, curl_share share, curl_votes *votes) {
    size_t rows = picture->channels < 3 ? 0 : (size_t)votes->scales[CURL_SCALES - 1].height;
    gathering work = {picture, inside, share, votes, memory_take(rows, sizeof *work.rows)};
    parallel_for(rows, gather_row, &work);
    for (int i = 0; i < CURL_SCALES; i++) {
        curl_totals *all = &votes->scales[i].totals;
        for (size_t row = 0; row < rows; row++) {
            all->weight += work.rows[row][i].weight;
            all->mixing += work.rows[row][i].mixing;
            all->variation += work.rows[row][i].variation;
        }
    }
    free(work.rows);
}

void curl_free(curl_votes *votes) {
    for (int i = 0; i < CURL_SCALES; i++)
        free(votes->scales[i].tiles);
    *votes = (curl_votes){0};
}

double curl_glimpse(const image *picture) {
    enum { ROWS = 2 * CURL_TILE };
    int across = (picture->width - 1) / BLOCK + 1, down = (picture->height - 1) / ROWS + 1;
    /* All of a small map, a tenth of a middling one, and less of a large one. */
    int count = across * down, strips = (int)fmin(fmax(count / 10.0, FEWEST_STRIPS), MOST_STRIPS);
    block *part = memory_take(1, sizeof *part);
    curl_totals unused = {0};
    double sum = 0, squares = 0;
    for (int strip = 0; picture->channels >= 3 && strip < count; strip += count / strips | 1) {
        load_block(picture, NULL, strip / down * BLOCK, strip % down * ROWS, ROWS, part);
        for (int i = 0; i < 2; i++, halve(part)) {
            for (int y = 0; y < part->height; y += CURL_TILE) {
                for (int x = 0; x < part->width; x += CURL_TILE) {
                    float vote =
                        cast_vote(sum_tile(part, x, y), rounding_energy(picture, i), &unused).vote;
                    sum += vote;
                    squares += vote * vote;
                }
            }
        }
    }
    free(part);
    return squares > 0 ? sum / sqrt(squares) : 0;
}
