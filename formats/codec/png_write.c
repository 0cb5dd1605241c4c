/* One cheap filter and the fastest deflate: much of a render's time is spent here. */
#include "base/memory.h"
#include "codec/codecs.h"

#include <libdeflate.h>
#include <stdio.h>

/* A private chunk that follows the header. Its last capital tells editors not to copy it. */
#define MARK "veNR"

enum { MARK_OFFSET = 37, FRAMING_BYTES = 12, LARGEST_CHUNK = 1 << 30, FILTER_UP = 2 };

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

/* Returns the file's size. `packed` lies further on in the same memory. */
static size_t put_file(uint8_t *file, const image *picture, bool marked, const uint8_t *packed,
                       size_t packed_size) {
    static const uint8_t color_types[] = {0, 4, 2, 6};
    uint8_t header[13] = {
        [8] = picture->type == IMAGE_U16 ? 16 : 8, [9] = color_types[picture->channels - 1]};
    put_word(header, (uint32_t)picture->width);
    put_word(header + 4, (uint32_t)picture->height);
    uint8_t *at = put_chunk(mempcpy(file, "\x89PNG\r\n\x1a\n", 8), "IHDR", header, sizeof header);
    if (marked)
        at = put_chunk(at, MARK, header, 0);
    for (size_t done = 0; done < packed_size; done += LARGEST_CHUNK)
        at = put_chunk(at, "IDAT", packed + done,
                       packed_size - done < LARGEST_CHUNK ? packed_size - done : LARGEST_CHUNK);
    return (size_t)(put_chunk(at, "IEND", header, 0) - file);
}

bool png_encode(const image *picture, bool marked, image_file *encoded, veneer_error *error) {
    enum { HEADROOM = 128 }; /* for all that is not compressed */
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(1);
    size_t size = image_bytes(picture) + (size_t)picture->height;
    size_t room = libdeflate_zlib_compress_bound(NULL, size);
    uint8_t *rows = malloc(size), *file = malloc(HEADROOM + room);
    encoded->bytes = (char *)file;
    if (compressor && rows && file) {
        filter_rows(picture, rows);
        size = libdeflate_zlib_compress(compressor, rows, size, file + HEADROOM, room);
        encoded->size = put_file(file, picture, marked, file + HEADROOM, size);
    }
    libdeflate_free_compressor(compressor);
    free(rows);
    return encoded->size || fail_system(error, "out of memory for the PNG");
}

bool png_is_marked(const char *path) {
    char head[MARK_OFFSET + 4];
    FILE *stream = fopen(path, "rbe");
    if (!stream)
        return false;
    bool marked = fread(head, sizeof head, 1, stream) && memcmp(head + MARK_OFFSET, MARK, 4) == 0;
    return fclose(stream) == 0 && marked;
}
