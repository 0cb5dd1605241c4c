#include "normalmap/curl.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "normalmap/curl_block.h"

#include <string.h>

enum { MIN_STRIPS = 32, MAX_STRIPS = 128 };

_Static_assert(BLOCK == CURL_TILE << (CURL_SCALES - 1) && CURL_TILE - LANES == 0,
               "a block is one tile of the coarsest scale");

/* The energy of a tile whose slopes change by a tenth of a degree from texel to texel. */
static const float FAINT_ENERGY = 4e-4f;

/* Sums over a tile of products of the changes in red and green, rightward and upward. */
typedef struct products {
    float agreement, energy, mixing, grain, variation;
    float red_up, green_right;
} products;

typedef struct gathering {
    const image *picture;
    bool swizzled;
    const uint8_t *inside;
    curl_share share;
    curl_votes *votes;
    /* Totals for each row of blocks, so that no sum depends on the order of threads. */
    curl_totals (*rows)[CURL_SCALES];
} gathering;

static inline float lane_sum(const lanes *all) {
    lanes sums = *all + __builtin_shufflevector(*all, *all, 4, 5, 6, 7, 0, 1, 2, 3);
    return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

/* Each change is taken across a square of four texels, so that all the changes have one centre. */
HOT static products sum_tile(const block *part, int x, int top) {
    lanes agreement = {0}, energy = {0}, mixing = {0}, grain = {0}, rest = {0}, reds = {0},
          greens = {0};
    for (int y = top; y < top + CURL_TILE; y++) {
        lanes rising = LANES_AT(&part->red[y][x + 1]) - LANES_AT(&part->red[y + 1][x]);
        lanes falling = LANES_AT(&part->red[y + 1][x + 1]) - LANES_AT(&part->red[y][x]);
        lane_mask known = rising + falling < INFINITY;
        lanes red_right = KEEP(rising + falling, known), red_up = KEEP(rising - falling, known);
        rising = LANES_AT(&part->green[y][x + 1]) - LANES_AT(&part->green[y + 1][x]);
        falling = LANES_AT(&part->green[y + 1][x + 1]) - LANES_AT(&part->green[y][x]);
        lanes green_right = KEEP(rising + falling, known), green_up = KEEP(rising - falling, known);
        reds += red_up;
        greens += green_right;
        agreement += red_up * green_right;
        energy += red_up * red_up + green_right * green_right;
        mixing += red_right * green_right + red_up * green_up;
        grain += red_right * red_up + green_right * green_up;
        rest += red_right * red_right + green_up * green_up;
    }
    rest += energy;
    return (products){lane_sum(&agreement), lane_sum(&energy), lane_sum(&mixing), lane_sum(&grain),
                      lane_sum(&rest),      lane_sum(&reds),   lane_sum(&greens)};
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
    const float share = 1.0f / (CURL_TILE * CURL_TILE);
    float agreement = sums.agreement - sums.red_up * sums.green_right * share;
    float energy =
        sums.energy - (sums.red_up * sums.red_up + sums.green_right * sums.green_right) * share;
    /* Where texels are left out, some of the steady change remains. */
    float noise = rounding + FAINT_ENERGY + 0.5f * (sums.energy - energy);
    return (curl_tile){2 * sums.agreement * scale, sums.grain * scale,
                       2 * agreement / (energy + noise), energy};
}

/* Whether a block varies along one axis at most, and so has no vote. Many maps are mostly flat. */
static bool is_plain(const image *picture, int left, int top) {
    size_t texel = image_texel_bytes(picture), stride = texel * (size_t)picture->width;
    size_t bytes = texel * (size_t)(picture->width - left < BLOCK ? picture->width - left : BLOCK);
    const char *first = (char *)picture->pixels + (size_t)top * stride + (size_t)left * texel;
    int rows = picture->height - top < BLOCK ? picture->height - top : BLOCK, alike = 1;
    while (alike < rows && memcmp(first + (size_t)alike * stride, first, bytes) == 0)
        alike++;
    if (alike == rows)
        return true;
    for (int y = 0; y < rows; y++) {
        const char *row = first + (size_t)y * stride;
        if (memcmp(row, row + texel, bytes - texel) != 0)
            return false;
    }
    return true;
}

static void gather_row(void *shared, size_t row) {
    const gathering *work = shared;
    block *part = memory_take(1, sizeof *part);
    int top = (int)row * BLOCK;
    for (int left = 0; left < work->picture->width; left += BLOCK) {
        if (!(work->share >> (row + (size_t)left / BLOCK) % 3 & 1) ||
            is_plain(work->picture, left, top))
            continue;
        block_load(work->picture, work->swizzled, work->inside, left, top, BLOCK, part);
        for (int i = 0; i < CURL_SCALES; i++, block_halve(part)) {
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

void curl_gather(const image *picture, map_encoding encoding, const uint8_t *inside,
                 curl_share share, curl_votes *votes) {
    size_t rows = picture->channels < 3 && !encoding.swizzled
                      ? 0
                      : (size_t)votes->scales[CURL_SCALES - 1].height;
    gathering work = {
        picture, encoding.swizzled, inside, share, votes, memory_take(rows, sizeof *work.rows)};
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
    /* This reads all of a small map, a tenth of a medium one, and less of a large one. */
    int count = across * down, strips = (int)fmin(fmax(count / 10.0, MIN_STRIPS), MAX_STRIPS);
    block *part = memory_take(1, sizeof *part);
    curl_totals unused = {0};
    double sum = 0, squares = 0;
    for (int strip = 0; picture->channels >= 3 && strip < count; strip += count / strips | 1) {
        block_load(picture, false, NULL, strip / down * BLOCK, strip % down * ROWS, ROWS, part);
        for (int i = 0; i < 2; i++, block_halve(part)) {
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
