#include "image/encode.h"

#include "base/file.h"
#include "base/memory.h"

#include <assert.h>
#include <png.h>
#include <stdio.h>
#include <string.h>
#include <zlib.h>

/* A private chunk that follows the header. Its last capital tells editors not to copy it. */
#define MARK "veNR"
enum { MARK_OFFSET = 37 };

static void give_up(png_structp writer, const char *message) {
    (void)message;
    png_longjmp(writer, 1);
}

static void write_rows(png_structp writer, png_infop info, const image *picture, bool marked) {
    static const int kinds[] = {PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GRAY_ALPHA, PNG_COLOR_TYPE_RGB,
                                PNG_COLOR_TYPE_RGB_ALPHA};
    png_set_IHDR(writer, info, (png_uint_32)picture->width, (png_uint_32)picture->height,
                 picture->type == IMAGE_U16 ? 16 : 8, kinds[picture->channels - 1],
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    /* One cheap filter and no search for matches: most of a small render's time is spent here. */
    png_set_filter(writer, PNG_FILTER_TYPE_BASE, PNG_FILTER_SUB);
    png_set_compression_level(writer, Z_BEST_SPEED);
    png_set_compression_strategy(writer, Z_RLE);
    png_set_compression_buffer_size(writer, 1 << 16);
    png_write_info(writer, info);
    if (marked)
        png_write_chunk(writer, (png_const_bytep)MARK, NULL, 0);
    if (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__)
        png_set_swap(writer);
    size_t stride = image_texel_bytes(picture) * (size_t)picture->width;
    for (size_t y = 0; y < (size_t)picture->height; y++)
        png_write_row(writer, (const uint8_t *)picture->pixels + y * stride);
    png_write_end(writer, NULL);
}

/* libpng reports an error by jumping back here. */
static bool try_rows(png_structp writer, png_infop info, const image *picture, bool marked) {
    if (setjmp(png_jmpbuf(writer)))
        return false;
    write_rows(writer, info, picture, marked);
    return true;
}

static bool encode(FILE *stream, const image *picture, bool marked) {
    png_structp writer = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, give_up, NULL);
    png_infop info = png_create_info_struct(writer);
    png_init_io(writer, stream);
    bool encoded = info && try_rows(writer, info, picture, marked);
    png_destroy_write_struct(&writer, &info);
    return encoded;
}

bool image_encode(const image *picture, const image_encoding *how, image_file *encoded,
                  veneer_error *error) {
    assert(picture->type != IMAGE_F32 && picture->width > 0 && picture->height > 0);
    *encoded = (image_file){0};
    FILE *stream = open_memstream(&encoded->bytes, &encoded->size);
    bool done = stream && encode(stream, picture, how->marked);
    return (stream && fclose(stream) == 0 && done) ||
           fail_system(error, "out of memory for the PNG");
}

bool image_is_marked(const char *path) {
    char head[MARK_OFFSET + 4];
    FILE *stream = fopen(path, "rbe");
    if (!stream)
        return false;
    bool marked = fread(head, sizeof head, 1, stream) && memcmp(head + MARK_OFFSET, MARK, 4) == 0;
    return fclose(stream) == 0 && marked;
}

bool image_write_png(const char *path, const image *picture, veneer_error *error) {
    image_file encoded;
    bool written = (image_encode(picture, &(image_encoding){0}, &encoded, error) ||
                    fail_within(error, "%s", path)) &&
                   file_write(path, encoded.bytes, encoded.size, error);
    free(encoded.bytes);
    return written;
}
