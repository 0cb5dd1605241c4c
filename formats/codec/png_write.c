/* One cheap filter and the fastest deflate: much of a render's time is spent here. */
#include "base/memory.h"
#include "base/parallel.h"
#include "codec/codecs.h"

#include <libdeflate.h>
#include <zlib.h>

/* The mark is a private chunk after the header. Its last capital tells editors not to copy it. */
enum { MARK_OFFSET = 37, FIRST_CHUNK = 8, DATA_OFFSET = 8, FRAMING_BYTES = 12, FILTER_UP = 2 };
/* Strips compress 10 to 25% worse, so they are for the pictures that would take long on one core.
 */
enum { STRIP_BYTES = 1 << 20, LEAST_BYTES_FOR_STRIPS = 24 << 20 };

/* Ample for a chunk of this many bytes that do not compress. Deflate adds 5 bytes to each block. */
static size_t chunk_room(size_t size) {
    return size + size / 64 + 256;
}

static void put_word(uint8_t *at, uint32_t word) {
    for (int i = 0; i < 4; i++)
        at[i] = (uint8_t)(word >> (24 - 8 * i));
}

/* Returns where the next chunk goes. The data may already be in its place. */
static uint8_t *put_chunk(uint8_t *at, const char *type, const uint8_t *data, size_t size) {
    if (data != at + DATA_OFFSET)
        memmove(at + DATA_OFFSET, data, size);
    put_word(at, (uint32_t)size);
    memcpy(at + 4, type, 4); /* NOLINT(bugprone-not-null-terminated-result) */
    put_word(at + 8 + size, libdeflate_crc32(0, at + 4, size + 4));
    return at + size + FRAMING_BYTES;
}

/* The bytes of a row once it is filtered. */
static size_t filtered_stride(const image *picture) {
    return 1 + image_texel_bytes(picture) * (size_t)picture->width;
}

static void filter_rows(const image *picture, size_t first, size_t count, uint8_t *restrict out) {
    size_t stride = filtered_stride(picture) - 1;
    const uint8_t *restrict row = (const uint8_t *)picture->pixels + first * stride;
    for (size_t y = first; y < first + count; y++, row += stride, out += stride) {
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

/* Returns the end of the chunk, or NULL. */
static uint8_t *put_whole_picture(uint8_t *at, const image *picture) {
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(1);
    size_t size = filtered_stride(picture) * (size_t)picture->height;
    uint8_t *rows = malloc(size), *packed = at + DATA_OFFSET, *end = NULL;
    if (compressor && rows) {
        filter_rows(picture, 0, (size_t)picture->height, rows);
        size = libdeflate_zlib_compress(compressor, rows, size, packed, chunk_room(size));
        end = put_chunk(at, "IDAT", packed, size);
    }
    libdeflate_free_compressor(compressor);
    free(rows);
    return end;
}

/* libdeflate can only write a whole stream. zlib can end a part of one on a byte boundary, so large
 * pictures are deflated by zlib in strips, in parallel. Each strip is one chunk. */
typedef struct strip {
    uint8_t *chunk, *end; /* `end` stays NULL if memory runs out */
    size_t size;          /* before it is deflated */
    uLong checksum;
} strip;

typedef struct strip_job {
    const image *picture;
    strip *strips;
    size_t count, rows_each;
} strip_job;

static void deflate_strip(void *shared, size_t index) {
    const strip_job *job = shared;
    strip *one = &job->strips[index];
    uint8_t *rows = malloc(one->size), *packed = one->chunk + DATA_OFFSET;
    z_stream stream = {.next_in = rows,
                       .avail_in = (uInt)one->size,
                       .next_out = packed,
                       .avail_out = (uInt)chunk_room(one->size)};
    if (rows && deflateInit2(&stream, 1, Z_DEFLATED, -MAX_WBITS, MAX_MEM_LEVEL, Z_RLE) == Z_OK) {
        filter_rows(job->picture, index * job->rows_each, one->size / filtered_stride(job->picture),
                    rows);
        one->checksum = libdeflate_adler32(1, rows, one->size);
        if (deflate(&stream, index + 1 == job->count ? Z_FINISH : Z_SYNC_FLUSH) >= 0)
            one->end = put_chunk(one->chunk, "IDAT", packed, stream.total_out);
        deflateEnd(&stream);
    }
    free(rows);
}

/* Returns the end of the last chunk, or NULL. */
static uint8_t *put_strips(uint8_t *at, const image *picture) {
    static const uint8_t zlib_header[] = {0x78, 0x01};
    at = put_chunk(at, "IDAT", zlib_header, sizeof zlib_header);
    size_t stride = filtered_stride(picture), height = (size_t)picture->height;
    strip_job job = {picture, .rows_each = STRIP_BYTES / stride + 1};
    job.count = (height + job.rows_each - 1) / job.rows_each;
    job.strips = memory_take(job.count, sizeof *job.strips);
    for (size_t i = 0; i < job.count; i++) {
        size_t rows = i + 1 < job.count ? job.rows_each : height - i * job.rows_each;
        job.strips[i] = (strip){at + i * chunk_room(job.rows_each * stride), .size = rows * stride};
    }
    parallel_for(job.count, deflate_strip, &job);
    uLong checksum = 1;
    for (const strip *one = job.strips; at && one < job.strips + job.count; one++) {
        size_t size = one->end ? (size_t)(one->end - one->chunk) : 0;
        at = size ? (uint8_t *)memmove(at, one->chunk, size) + size : NULL;
        checksum = adler32_combine(checksum, one->checksum, (z_off_t)one->size);
    }
    free(job.strips);
    uint8_t trailer[4];
    put_word(trailer, (uint32_t)checksum);
    return at ? put_chunk(at, "IDAT", trailer, sizeof trailer) : NULL;
}

bool png_encode(const image *picture, const image_encoding *encoding, image_file *encoded,
                veneer_error *error) {
    size_t size = filtered_stride(picture) * (size_t)picture->height;
    /* Twice over, since each strip has its own allowance. */
    uint8_t *file = malloc(encoding->original.size + chunk_room(chunk_room(size)));
    encoded->bytes = (char *)file;
    uint8_t *at = file ? put_head(file, picture, encoding, error) : NULL;
    if (file && !at)
        return false;
    if (at)
        at = size < LEAST_BYTES_FOR_STRIPS ? put_whole_picture(at, picture)
                                           : put_strips(at, picture);
    encoded->size = at ? (size_t)(put_chunk(at, "IEND", at, 0) - file) : 0;
    return at || fail_system(error, "out of memory for the PNG");
}

bool png_is_marked(span head) {
    return span_says(head, 0, "\x89PNG") && span_says(head, MARK_OFFSET, MARK);
}
