#include "worker/codec/codec.h"

#include "base/memory.h"
#include "base/text.h"

#include <string.h>
#include <tiffio.h>
#include <unistd.h>

/* Some errors are about tags that do not matter, so only a call that fails ends the work. */
static char last_error[256] = "no reason given";

__attribute__((format(printf, 2, 0))) static void note_error(const char *module, const char *format,
                                                             va_list arguments) {
    (void)module;
    text_vformat(last_error, sizeof last_error, format, arguments);
}

static void check(bool done) {
    if (!done)
        codec_refuse(last_error);
}

static TIFF *open_stream(int descriptor, const char *mode) {
    TIFFSetErrorHandler(note_error);
    TIFFSetWarningHandler(NULL);
    TIFF *file = TIFFFdOpen(descriptor, "TIFF", mode);
    check(file);
    return file;
}

static uint16_t short_field(TIFF *file, uint32_t tag) {
    uint16_t value = 0;
    TIFFGetFieldDefaulted(file, tag, &value);
    return value;
}

static uint32_t long_field(TIFF *file, uint32_t tag) {
    uint32_t value = 0;
    TIFFGetFieldDefaulted(file, tag, &value);
    return value;
}

/* Strips are read as tiles of the whole width. */
typedef struct layout {
    size_t tile_width, tile_height, sample_bytes;
    size_t interleaved; /* samples of a pixel that lie together */
    bool is_float;
} layout;

static float widen(const layout *stored, const uint8_t *sample) {
    union {
        uint16_t half;
        uint32_t whole;
        double precise;
    } value = {0};
    memcpy(&value, sample, stored->sample_bytes);
    if (!stored->is_float)
        return (float)(value.whole / (double)UINT32_MAX);
    return stored->sample_bytes == 2 ? image_float_from_half(value.half) : (float)value.precise;
}

static void put_row(const layout *stored, const uint8_t *in, size_t count, image *picture,
                    uint8_t *out) {
    size_t texel = image_texel_bytes(picture), value = texel / (size_t)picture->channels;
    size_t kept = stored->interleaved > 1 ? (size_t)picture->channels : 1;
    size_t step = stored->interleaved * stored->sample_bytes;
    bool same = picture->type != IMAGE_F32 || (stored->is_float && stored->sample_bytes == 4);
    if (same && step == texel) {
        memcpy(out, in, count * texel);
        return;
    }
    for (size_t x = 0; x < count; x++, in += step, out += texel) {
        if (same)
            memcpy(out, in, kept * value);
        for (size_t c = 0; !same && c < kept; c++)
            ((float *)out)[c] = widen(stored, in + c * stored->sample_bytes);
    }
}

static void read_samples(TIFF *file, layout stored, image *picture) {
    size_t width = (size_t)picture->width, height = (size_t)picture->height;
    bool tiled = TIFFIsTiled(file);
    stored.tile_width = tiled ? long_field(file, TIFFTAG_TILEWIDTH) : width;
    stored.tile_height = long_field(file, tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP);
    tmsize_t size = tiled ? TIFFTileSize(file) : TIFFStripSize(file);
    uint8_t *tile = size > 0 ? malloc((size_t)size) : NULL;
    check(tile && stored.tile_width && stored.tile_height);
    size_t stride = stored.tile_width * stored.interleaved * stored.sample_bytes;
    size_t texel = image_texel_bytes(picture), value = texel / (size_t)picture->channels;
    uint16_t plane_count = stored.interleaved > 1 ? 1 : (uint16_t)picture->channels;
    for (uint16_t plane = 0; plane < plane_count; plane++) {
        for (size_t top = 0; top < height; top += stored.tile_height) {
            for (size_t left = 0; left < width; left += stored.tile_width) {
                size_t rows = height - top < stored.tile_height ? height - top : stored.tile_height;
                tmsize_t got =
                    tiled ? TIFFReadTile(file, tile, (uint32_t)left, (uint32_t)top, 0, plane)
                          : TIFFReadEncodedStrip(file, TIFFComputeStrip(file, (uint32_t)top, plane),
                                                 tile, size);
                check(got >= (tmsize_t)(rows * stride));
                for (size_t y = 0; y < rows; y++)
                    put_row(&stored, tile + y * stride,
                            width - left < stored.tile_width ? width - left : stored.tile_width,
                            picture,
                            (uint8_t *)picture->pixels + ((top + y) * width + left) * texel +
                                plane * value);
            }
        }
    }
    free(tile);
}

static bool decode(const uint8_t *bytes, size_t size, image *picture) {
    (void)bytes;
    (void)size;
    lseek(STDIN_FILENO, 0, SEEK_SET);
    TIFF *file = open_stream(STDIN_FILENO, "r");
    uint32_t width = long_field(file, TIFFTAG_IMAGEWIDTH);
    uint32_t height = long_field(file, TIFFTAG_IMAGELENGTH);
    int bits = short_field(file, TIFFTAG_BITSPERSAMPLE);
    int samples = short_field(file, TIFFTAG_SAMPLESPERPIXEL);
    int meaning = short_field(file, TIFFTAG_PHOTOMETRIC);
    int number = short_field(file, TIFFTAG_SAMPLEFORMAT);
    int orientation = short_field(file, TIFFTAG_ORIENTATION);
    int colors = meaning == PHOTOMETRIC_RGB ? 3 : 1;
    if (orientation != ORIENTATION_TOPLEFT && orientation != ORIENTATION_BOTLEFT)
        codec_refuse("it is stored turned or mirrored");
    if (number == SAMPLEFORMAT_INT)
        codec_refuse("signed integers");
    layout stored = {.sample_bytes = (size_t)bits / 8,
                     .interleaved = short_field(file, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_CONTIG
                                        ? (size_t)samples
                                        : 1,
                     .is_float = number == SAMPLEFORMAT_IEEEFP};
    bool plain = (meaning == PHOTOMETRIC_RGB || meaning == PHOTOMETRIC_MINISBLACK) &&
                 samples >= colors &&
                 (bits == 16 || bits == 32 || bits == (stored.is_float ? 64 : 8));
    if (!plain) { /* a palette, CMYK, YCbCr or fewer bits */
        *picture = codec_allocate(width, height, 4, IMAGE_U8);
        check(TIFFReadRGBAImageOriented(file, width, height, picture->pixels, ORIENTATION_TOPLEFT,
                                        1));
        return true;
    }
    *picture = codec_allocate(width, height, colors + (samples > colors),
                              stored.is_float || bits == 32 ? IMAGE_F32
                              : bits == 16                  ? IMAGE_U16
                                                            : IMAGE_U8);
    read_samples(file, stored, picture);
    if (orientation == ORIENTATION_BOTLEFT)
        image_flip(picture);
    uint16_t extra_count = 0, *extras = NULL;
    TIFFGetField(file, TIFFTAG_EXTRASAMPLES, &extra_count, &extras);
    return extra_count && extras[0] == EXTRASAMPLE_ASSOCALPHA;
}

static void encode(const image *picture) {
    TIFF *file = open_stream(STDOUT_FILENO, "w");
    const int fields[][2] = {
        {TIFFTAG_IMAGEWIDTH, picture->width},
        {TIFFTAG_IMAGELENGTH, picture->height},
        {TIFFTAG_BITSPERSAMPLE, 16},
        {TIFFTAG_SAMPLESPERPIXEL, picture->channels},
        {TIFFTAG_PHOTOMETRIC, picture->channels >= 3 ? PHOTOMETRIC_RGB : PHOTOMETRIC_MINISBLACK},
        {TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG},
        {TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE},
        {TIFFTAG_PREDICTOR, PREDICTOR_HORIZONTAL},
        {TIFFTAG_ZIPQUALITY, 1},
        {TIFFTAG_ROWSPERSTRIP, 32},
    };
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        check(TIFFSetField(file, (uint32_t)fields[i][0], fields[i][1]));
    if (picture->channels % 2 == 0)
        check(TIFFSetField(file, TIFFTAG_EXTRASAMPLES, 1, &(uint16_t){EXTRASAMPLE_UNASSALPHA}));
    /* The predictor writes over the row. */
    size_t stride = (size_t)picture->width * (size_t)picture->channels * sizeof(uint16_t);
    void *row = memory_take(stride, 1);
    for (uint32_t y = 0; y < (uint32_t)picture->height; y++)
        check(TIFFWriteScanline(file, memcpy(row, (uint8_t *)picture->pixels + y * stride, stride),
                                y, 0) == 1);
    free(row);
    check(TIFFFlush(file));
}

int main(int count, char **arguments) {
    const codec format = {"TIFF", decode, encode};
    return codec_run(&format, count, arguments);
}
