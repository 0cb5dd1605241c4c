#include "normalmap/curl_block.h"

#include <endian.h>
#include <string.h>

static inline int32_t word_at(const uint8_t *bytes) {
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return (int32_t)le32toh(word);
}

/* load_bytes and load_shorts are fast forms of the loop in load_row, and return how many texels
 * they loaded. Bytes are read eight texels at a time, for as long as four bytes can be read at each
 * texel. */
HOT static int load_bytes(const image *picture, int left, int y, int count, float *red,
                          float *green) {
    size_t step = (size_t)picture->channels;
    const uint8_t *from = (uint8_t *)picture->pixels + ((size_t)y * picture->width + left) * step;
    /* A block's rows are too short and far apart for the processor to prefetch by itself. */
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

static void load_row(const image *picture, bool swizzled, int left, int y, int count, float *red,
                     float *green) {
    int x = swizzled                     ? 0
            : picture->type == IMAGE_U8  ? load_bytes(picture, left, y, count, red, green)
            : picture->type == IMAGE_U16 ? load_shorts(picture, left, y, count, red, green)
                                         : 0;
    for (; x < count; x++) {
        float rgba[4];
        image_get(picture, left + x, y, rgba);
        red[x] = swizzled ? rgba[3] : encoding_is_blank(rgba) ? NAN : rgba[0];
        green[x] = rgba[1];
    }
}

static int whole_tiles(int texels) {
    return (texels + LANES - 1) / LANES * LANES;
}

/* Rounds the block up to whole tiles, with NaN beyond its `width` and `height`. */
static void add_border(block *part, int width, int height) {
    part->width = whole_tiles(width);
    part->height = whole_tiles(height);
    for (int y = 0; y <= part->height; y++)
        for (int x = y < height ? width : 0; x <= part->width; x++)
            part->red[y][x] = part->green[y][x] = NAN;
}

void block_load(const image *picture, bool swizzled, const uint8_t *inside, int left, int top,
                int rows, block *part) {
    int width = picture->width - left < BLOCK ? picture->width - left : BLOCK;
    int height = picture->height - top < rows ? picture->height - top : rows;
    for (int y = 0; y < height; y++) {
        size_t first = (size_t)(top + y) * (size_t)picture->width + (size_t)left;
        load_row(picture, swizzled, left, top + y, width, part->red[y], part->green[y]);
        for (int x = 0; inside && x < width; x++)
            part->red[y][x] = inside[first + (size_t)x] ? part->red[y][x] : NAN;
    }
    add_border(part, width, height);
}

/* It may fill a row past `width`, which add_border then overwrites. */
HOT static void halve_plane(float plane[][STRIDE], int width, int height) {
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

void block_halve(block *part) {
    halve_plane(part->red, part->width / 2, part->height / 2);
    halve_plane(part->green, part->width / 2, part->height / 2);
    add_border(part, part->width / 2, part->height / 2);
}
