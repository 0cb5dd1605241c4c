/* One cheap filter and the fastest deflate: much of a render's time is spent here. */
#include "base/memory.h"
#include "codec/codecs.h"

#include <libdeflate.h>

/* The mark is a private chunk after the header. Its last capital tells editors not to copy it. */
enum {
    MARK_OFFSET = 37,
    FIRST_CHUNK = 8,
    FRAMING_BYTES = 12,
    LARGEST_CHUNK = 1 << 30,
    FILTER_UP = 2
};
/* Enough for the header and the mark, and again for the framing of the chunks that follow. */
enum { FRAMING_ROOM = 128 };

static void put_word(uint8_t *at, uint32_t word) {
    for (int i = 0; i < 4; i++)
        at[i] = (uint8_t)(word >> (24 - 8 * i));
}

/* Returns where the next one goes. */
static uint8_t *put_chunk(uint8_t *at, const char *type, const uint8_t *data, size_t size) {
    memmove(at + 8, data, size);
    put_word(at, (uint32_t)size);
    memcpy(at + 4, type, 4); /* NOLINT(bugprone-not-null-terminated-result) */
    put_word(at + 8 + size, libdeflate_crc32(0, at + 4, size + 4));
    return at + size + FRAMING_BYTES;
}

static void filter_rows(const image *picture, uint8_t *restrict out) {
    size_t stride = image_texel_bytes(picture) * (size_t)picture->width;
    const uint8_t *restrict row = picture->pixels;
    for (int y = 0; y < picture->height; y++, row += stride, out += stride) {
        *out++ = FILTER_UP;
        if (y == 0)
            memcpy(out, row, stride);
        for (size_t i = 0; y && i < stride; i++)
            out[i] = (uint8_t)(row[i] - (row - stride)[i]);
        for (size_t i = 0; picture->type == IMAGE_U16 && i < stride; i += 2) {
            uint8_t low = out[i];
            out[i] = out[i + 1];
            out[i + 1] = low;
        }
    }
}

static bool is_one_of(span file, size_t chunk, const char *types) {
    for (; *types; types += 4)
        if (memcmp(file.bytes + chunk + 4, types, 4) == 0)
            return true;
    return false;
}

/* Copies the chunks that hold metadata to `out`, which has room for the whole file. Those that
 * describe the old pixels, or another colour type, are left behind. */
static bool copy_metadata(span file, const uint8_t header[13], uint8_t **out, veneer_error *error) {
    if (!span_says(file, 0, "\x89PNG") || !span_has(file, FIRST_CHUNK, FRAMING_BYTES + 13))
        return would_lose("its format, which is not PNG", error);
    bool same_type = memcmp(file.bytes + FIRST_CHUNK + 16, header + 8, 2) == 0;
    for (size_t at = FIRST_CHUNK; span_has(file, at, FRAMING_BYTES);) {
        size_t size = big_endian(file, at, 4) + FRAMING_BYTES;
        if (!span_has(file, at, size) || is_one_of(file, at, "IEND"))
            break;
        if (is_one_of(file, at, "acTL"))
            return would_lose("the other frames of its animation", error);
        if (!is_one_of(file, at, "IHDRPLTEIDATtRNShISTsPLTsBITiDOTCgBI" MARK) &&
            (same_type || !is_one_of(file, at, "bKGD")))
            *out = mempcpy(*out, file.bytes + at, size);
        at += size;
    }
    return true;
}

/* Writes all that comes before the pixels, and returns its end, or NULL. */
static uint8_t *put_head(uint8_t *file, const image *picture, const image_encoding *encoding,
                         veneer_error *error) {
    static const uint8_t color_types[] = {0, 4, 2, 6};
    uint8_t header[13] = {
        [8] = picture->type == IMAGE_U16 ? 16 : 8, [9] = color_types[picture->channels - 1]};
    put_word(header, (uint32_t)picture->width);
    put_word(header + 4, (uint32_t)picture->height);
    uint8_t *at = put_chunk(mempcpy(file, "\x89PNG\r\n\x1a\n", 8), "IHDR", header, sizeof header);
    if (encoding->marked)
        at = put_chunk(at, MARK, header, 0);
    return !encoding->original.size || copy_metadata(encoding->original, header, &at, error) ? at
                                                                                             : NULL;
}

/* Returns the end of the file, or NULL. `room` is the most that the pixels can compress to. */
static uint8_t *put_pixels(uint8_t *at, const image *picture, size_t room) {
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(1);
    size_t size = image_bytes(picture) + (size_t)picture->height;
    uint8_t *rows = malloc(size), *packed = at + FRAMING_ROOM, *end = NULL;
    if (compressor && rows) {
        filter_rows(picture, rows);
        size = libdeflate_zlib_compress(compressor, rows, size, packed, room);
        for (size_t done = 0; done < size; done += LARGEST_CHUNK)
            at = put_chunk(at, "IDAT", packed + done,
                           size - done < LARGEST_CHUNK ? size - done : LARGEST_CHUNK);
        end = put_chunk(at, "IEND", packed, 0);
    }
    libdeflate_free_compressor(compressor);
    free(rows);
    return end;
}

bool png_encode(const image *picture, const image_encoding *encoding, image_file *encoded,
                veneer_error *error) {
    size_t room =
        libdeflate_zlib_compress_bound(NULL, image_bytes(picture) + (size_t)picture->height);
    uint8_t *file = malloc(encoding->original.size + 2 * (size_t)FRAMING_ROOM + room);
    encoded->bytes = (char *)file;
    uint8_t *at = file ? put_head(file, picture, encoding, error) : NULL;
    if (file && !at)
        return false;
    at = at ? put_pixels(at, picture, room) : NULL;
    encoded->size = at ? (size_t)(at - file) : 0;
    return at || fail_system(error, "out of memory for the PNG");
}

bool png_is_marked(span head) {
    return span_says(head, 0, "\x89PNG") && span_says(head, MARK_OFFSET, MARK);
}
