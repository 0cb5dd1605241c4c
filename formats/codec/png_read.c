/* Plain PNGs, which nearly all textures are, go through libdeflate. stb_image takes the rest:
 * palettes, colour keys, fewer than 8 bits, interlacing, and whatever is odd. */
#include "base/memory.h"
#include "codec/codecs.h"
#include "image/stb.h"

#include <libdeflate.h>

enum { FIRST_CHUNK = 8, FRAMING_BYTES = 12, ZLIB_HEADER_BYTES = 2, SLACK = 8 };
enum { FILTER_SUB = 1, FILTER_UP, FILTER_AVERAGE, FILTER_PAETH };

typedef struct survey {
    size_t packed_size;
    bool has_color_key;
} survey;

static bool vet(span file, survey *found, veneer_error *error) {
    for (size_t at = FIRST_CHUNK; span_has(file, at, FRAMING_BYTES);) {
        size_t length = big_endian(file, at, 4);
        if (!span_has(file, at, length + FRAMING_BYTES))
            break;
        if (span_says(file, at + 4, "IHDR") && length >= 8 &&
            !vet_size((long long)big_endian(file, at + 8, 4),
                      (long long)big_endian(file, at + 12, 4), error))
            return false;
        if (span_says(file, at + 4, "IEND"))
            return true;
        /* As in libpng, a bad checksum matters only on the chunks that make the picture. */
        bool critical = !(file.bytes[at + 4] & 0x20);
        if (critical && libdeflate_crc32(0, file.bytes + at + 4, length + 4) !=
                            big_endian(file, at + 8 + length, 4))
            return fail(error, "the PNG is damaged: the chunk at byte %zu fails its checksum", at);
        found->packed_size += span_says(file, at + 4, "IDAT") ? length : 0;
        found->has_color_key |= span_says(file, at + 4, "tRNS");
        at += length + FRAMING_BYTES;
    }
    return cut_off(file, "PNG", error);
}

/* Fills all but the pixels. */
static bool is_plain(span file, const survey *found, image *picture) {
    static const int channels[] = {[0] = 1, [2] = 3, [4] = 2, [6] = 4};
    if (!span_says(file, 12, "IHDR") || big_endian(file, 8, 4) != 13 || found->has_color_key ||
        found->packed_size <= ZLIB_HEADER_BYTES)
        return false;
    size_t bits = file.bytes[24], color_type = file.bytes[25];
    *picture = (image){(int)big_endian(file, 16, 4), (int)big_endian(file, 20, 4),
                       color_type < COUNT_OF(channels) ? channels[color_type] : 0,
                       bits == 16 ? IMAGE_U16 : IMAGE_U8, NULL};
    return picture->channels && (bits == 8 || bits == 16) && big_endian(file, 26, 3) == 0;
}

static bool inflate(span file, size_t packed_size, uint8_t *rows, size_t size) {
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    uint8_t *packed = malloc(packed_size);
    for (size_t at = FIRST_CHUNK, done = 0; packed && done < packed_size;) {
        size_t length = big_endian(file, at, 4);
        if (span_says(file, at + 4, "IDAT")) {
            memcpy(packed + done, file.bytes + at + 8, length);
            done += length;
        }
        at += length + FRAMING_BYTES;
    }
    bool inflated = inflater && packed &&
                    libdeflate_deflate_decompress(inflater, packed + ZLIB_HEADER_BYTES,
                                                  packed_size - ZLIB_HEADER_BYTES, rows, size,
                                                  NULL) == LIBDEFLATE_SUCCESS;
    libdeflate_free_decompressor(inflater);
    free(packed);
    return inflated;
}

/* A texel of up to 8 bytes, each in a lane. */
typedef int16_t lanes __attribute__((vector_size(16)));
typedef uint8_t narrow_lanes __attribute__((vector_size(8)));

static inline lanes load(const uint8_t *at) {
    narrow_lanes bytes;
    memcpy(&bytes, at, sizeof bytes);
    return __builtin_convertvector(bytes, lanes);
}

static inline lanes choose(lanes mask, lanes yes, lanes no) {
    return (mask & yes) | (~mask & no);
}

/* Paeth's predictor, rearranged so that little of it waits for `left`. */
static inline lanes paeth(lanes left, lanes up, lanes corner) {
    lanes pivot = corner * 3 - up - left, ordered = left < up;
    lanes low = choose(ordered, left, up), high = choose(ordered, up, left);
    return choose(pivot > low, choose(high > pivot, corner, low), high);
}

__attribute__((always_inline)) static inline void
unfilter_texels(int filter, uint8_t *row, const uint8_t *above, size_t stride, size_t texel) {
    lanes left = {0}, corner = {0};
    for (size_t i = 0; i < stride; i += texel) {
        lanes up = load(above + i);
        lanes guess = filter == FILTER_SUB       ? left
                      : filter == FILTER_AVERAGE ? (left + up) >> 1
                                                 : paeth(left, up, corner);
        left = (load(row + i) + guess) & 255;
        corner = up;
        narrow_lanes bytes = __builtin_convertvector(left, narrow_lanes);
        memcpy(row + i, &bytes, texel);
    }
}

static void unfilter_row(int filter, uint8_t *restrict row, const uint8_t *above, size_t stride,
                         size_t texel) {
    for (size_t i = 0; filter == FILTER_UP && i < stride; i++)
        row[i] += above[i];
    if (!filter || filter == FILTER_UP)
        return;
        /* A loop for each size, which makes its stores single instructions. */
#define CASE(size)                                                                                 \
    case size:                                                                                     \
        unfilter_texels(filter, row, above, stride, size);                                         \
        break;
    switch (texel) { CASE(1) CASE(2) CASE(3) CASE(4) CASE(6) CASE(8) default : break; }
}

/* Closes the gaps of the filter bytes as it goes. */
static bool unfilter(image *picture) {
    size_t texel = image_texel_bytes(picture), stride = texel * (size_t)picture->width;
    uint8_t *zeros = memory_take(stride + SLACK, 1), *row = picture->pixels;
    int y = 0;
    for (; y < picture->height && row[y] <= FILTER_PAETH; y++, row += stride) {
        int filter = row[y];
        memmove(row, row + y + 1, stride);
        unfilter_row(filter, row, y ? row - stride : zeros, stride, texel);
    }
    free(zeros);
    uint16_t *values = picture->pixels;
    for (size_t i = 0, count = image_bytes(picture) / 2; picture->type == IMAGE_U16 && i < count;
         i++)
        values[i] = __builtin_bswap16(values[i]);
    return y == picture->height;
}

bool png_decode(span file, image_levels *decoded, veneer_error *error) {
    image *picture = decoded->levels;
    survey found = {0};
    if (!vet(file, &found, error))
        return false;
    if (is_plain(file, &found, picture)) {
        size_t size = image_bytes(picture) + (size_t)picture->height;
        picture->pixels = memory_try(size + SLACK, 1, error);
        if (!picture->pixels)
            return false;
        if (inflate(file, found.packed_size, picture->pixels, size) && unfilter(picture))
            return true;
    }
    image_free(picture);
    return stb_decode(file, "PNG", picture, error);
}
