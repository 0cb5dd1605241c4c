/* The TIFF worker, and its decoder. */
#include "base/memory.h"
#include "worker/codec/tiff_file.h"
#include "worker/codec/tiff_write.h"

/* How samples lie in the file. Strips are read as tiles of the whole width. */
typedef struct layout {
    size_t tile_width, tile_height, sample_bytes;
    size_t interleaved; /* samples of a pixel that lie together */
    size_t samples[4];  /* the one that holds each channel of the picture */
    bool is_float;
} layout;

static void put_sample(const layout *stored, const uint8_t *in, size_t size, uint8_t *out) {
    union {
        uint16_t half;
        uint32_t whole;
        double precise;
    } value = {0};
    memcpy(&value, in, stored->sample_bytes);
    if (stored->sample_bytes == size)
        memcpy(out, in, size);
    else if (!stored->is_float)
        *(uint16_t *)out = (uint16_t)lrint(value.whole * ((double)UINT16_MAX / UINT32_MAX));
    else
        *(float *)out =
            stored->sample_bytes == 2 ? image_float_from_half(value.half) : (float)value.precise;
}

/* With separate planes, `out` points at one channel and only that is filled. */
static void put_row(const layout *stored, const uint8_t *in, size_t count, image *picture,
                    uint8_t *out) {
    size_t texel = image_texel_bytes(picture), value = texel / (size_t)picture->channels;
    size_t step = stored->interleaved * stored->sample_bytes;
    size_t filled = stored->interleaved > 1 ? (size_t)picture->channels : 1;
    if (step == texel && value == stored->sample_bytes) {
        memcpy(out, in, count * texel);
        return;
    }
    for (size_t x = 0; x < count; x++, in += step, out += texel)
        for (size_t c = 0; c < filled; c++)
            put_sample(stored, in + stored->samples[c] * stored->sample_bytes, value,
                       out + c * value);
}

static void read_samples(TIFF *file, layout stored, image *picture) {
    size_t width = (size_t)picture->width, height = (size_t)picture->height;
    bool tiled = TIFFIsTiled(file);
    stored.tile_width = tiled ? tiff_long_field(file, TIFFTAG_TILEWIDTH) : width;
    stored.tile_height = tiff_long_field(file, tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP);
    tmsize_t size = tiled ? TIFFTileSize(file) : TIFFStripSize(file);
    uint8_t *tile = size > 0 ? malloc((size_t)size) : NULL;
    tiff_check(tile && stored.tile_width && stored.tile_height);
    size_t stride = stored.tile_width * stored.interleaved * stored.sample_bytes;
    size_t texel = image_texel_bytes(picture), value = texel / (size_t)picture->channels;
    uint16_t plane_count = stored.interleaved > 1 ? 1 : (uint16_t)picture->channels;
    for (uint16_t plane = 0; plane < plane_count; plane++) {
        for (size_t top = 0; top < height; top += stored.tile_height) {
            for (size_t left = 0; left < width; left += stored.tile_width) {
                size_t rows = height - top < stored.tile_height ? height - top : stored.tile_height;
                uint16_t sample = (uint16_t)stored.samples[plane];
                tmsize_t got =
                    tiled ? TIFFReadTile(file, tile, (uint32_t)left, (uint32_t)top, 0, sample)
                          : TIFFReadEncodedStrip(
                                file, TIFFComputeStrip(file, (uint32_t)top, sample), tile, size);
                tiff_check(got >= (tmsize_t)(rows * stride));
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

/* libtiff clears the whole of a strip that fails, so a tiny file could take gigabytes. */
static void check_strip_sizes(TIFF *file, size_t file_size) {
    enum { BEST_ZIP_OR_LZW_RATIO = 4096, BEST_OTHER_RATIO = 1 << 16, ALWAYS_ALLOWED = 64 << 20 };
    int compression = tiff_short_field(file, TIFFTAG_COMPRESSION);
    bool is_modern = compression > COMPRESSION_DEFLATE;
    bool tiled = TIFFIsTiled(file);
    uint64_t unpacked = tiled ? TIFFTileSize64(file) : TIFFStripSize64(file), total = 0;
    uint32_t count = tiled ? TIFFNumberOfTiles(file) : TIFFNumberOfStrips(file);
    for (uint32_t i = 0; i < count; i++) {
        if (TIFFGetStrileOffset(file, i) >= file_size)
            codec_cut_off();
        uint64_t size = TIFFGetStrileByteCount(file, i);
        total += size < file_size ? size : file_size;
    }
    if (unpacked > ALWAYS_ALLOWED &&
        unpacked / (is_modern ? BEST_OTHER_RATIO : BEST_ZIP_OR_LZW_RATIO) > total)
        codec_refuse("it holds far too few bytes for its size");
}

static unsigned orientation_of(TIFF *file) {
    enum { X = IMAGE_FLIP_X, Y = IMAGE_FLIP_Y, T = IMAGE_TRANSPOSE };
    static const unsigned by_tag[] = {0, 0, X, X | Y, Y, T, T | X, T | X | Y, T | Y};
    size_t tag = tiff_short_field(file, TIFFTAG_ORIENTATION);
    return tag < COUNT_OF(by_tag) ? by_tag[tag] : 0;
}

static void invert_grey(image *picture) {
    for (int y = 0; y < picture->height; y++) {
        for (int x = 0; x < picture->width; x++) {
            float texel[4];
            image_get(picture, x, y, texel);
            texel[0] = 1 - texel[0];
            image_set(picture, x, y, texel);
        }
    }
}

/* For a palette, CMYK, YCbCr or fewer than 8 bits. libtiff multiplies alpha in. */
static void read_as_rgba(TIFF *file, bool has_alpha, image *picture) {
    /* Asking for the file's own orientation keeps libtiff from applying a part of it. */
    tiff_check(TIFFReadRGBAImageOriented(file, (uint32_t)picture->width, (uint32_t)picture->height,
                                         picture->pixels,
                                         tiff_short_field(file, TIFFTAG_ORIENTATION), 1));
    for (size_t i = 3, size = image_bytes(picture); !has_alpha && i < size; i += 4)
        ((uint8_t *)picture->pixels)[i] = UINT8_MAX;
}

static codec_notes decode(const uint8_t *bytes, size_t size, image *picture) {
    (void)bytes;
    TIFF *file = tiff_open_input();
    uint32_t width = tiff_long_field(file, TIFFTAG_IMAGEWIDTH);
    uint32_t height = tiff_long_field(file, TIFFTAG_IMAGELENGTH);
    int bits = tiff_short_field(file, TIFFTAG_BITSPERSAMPLE);
    int samples = tiff_short_field(file, TIFFTAG_SAMPLESPERPIXEL);
    int meaning = tiff_short_field(file, TIFFTAG_PHOTOMETRIC);
    int number = tiff_short_field(file, TIFFTAG_SAMPLEFORMAT);
    if (number == SAMPLEFORMAT_INT)
        codec_refuse("signed integers");
    codec_notes notes = {.orientation = orientation_of(file)};
    int colors = meaning == PHOTOMETRIC_RGB ? 3 : 1,
        alpha = tiff_find_alpha(file, &notes.premultiplied);
    bool is_float = number == SAMPLEFORMAT_IEEEFP;
    bool plain = meaning <= PHOTOMETRIC_RGB && samples > colors + alpha &&
                 (bits == 16 || bits == 32 || bits == (is_float ? 64 : 8));
    *picture = codec_allocate(width, height, plain ? colors + (alpha >= 0) : 4,
                              !plain || bits == 8 ? IMAGE_U8
                              : is_float          ? IMAGE_F32
                                                  : IMAGE_U16);
    check_strip_sizes(file, size);
    if (!plain) {
        read_as_rgba(file, alpha >= 0, picture);
        notes.premultiplied = true;
        return notes;
    }
    bool together = tiff_short_field(file, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_CONTIG;
    layout stored = {.sample_bytes = (size_t)bits / 8,
                     .interleaved = together ? (size_t)samples : 1,
                     .samples = {0, 1, 2},
                     .is_float = is_float};
    stored.samples[colors] = (size_t)colors + (size_t)alpha;
    read_samples(file, stored, picture);
    if (meaning == PHOTOMETRIC_MINISWHITE)
        invert_grey(picture);
    return notes;
}

int main(int count, char **arguments) {
    const codec format = {"TIFF", decode, tiff_encode};
    return codec_run(&format, count, arguments);
}
