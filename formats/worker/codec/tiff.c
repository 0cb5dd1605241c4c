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

/* libtiff calls the extra samples of a file with no ExtraSamples tag unspecified, and says so only
 * in a warning. The programs that write such files mean alpha. */
static bool lacks_extra_samples_tag;

static void note_warning(const char *module, const char *format, va_list arguments) {
    (void)module, (void)arguments;
    lacks_extra_samples_tag |= strstr(format, "as ExtraSamples") != NULL;
}

static void check(bool done) {
    if (!done)
        codec_refuse(last_error);
}

static TIFF *open_stream(int descriptor, const char *mode) {
    TIFFSetErrorHandler(note_error);
    TIFFSetWarningHandler(note_warning);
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
                uint16_t sample = (uint16_t)stored.samples[plane];
                tmsize_t got =
                    tiled ? TIFFReadTile(file, tile, (uint32_t)left, (uint32_t)top, 0, sample)
                          : TIFFReadEncodedStrip(
                                file, TIFFComputeStrip(file, (uint32_t)top, sample), tile, size);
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

/* Opens the first page that is not a thumbnail. */
static TIFF *open_input(void) {
    lseek(STDIN_FILENO, 0, SEEK_SET);
    TIFF *file = open_stream(STDIN_FILENO, "r");
    while (long_field(file, TIFFTAG_SUBFILETYPE) & FILETYPE_REDUCEDIMAGE &&
           !TIFFLastDirectory(file))
        check(TIFFReadDirectory(file));
    return file;
}

/* libtiff clears the whole of a strip that fails, so a tiny file could take gigabytes. */
static void check_strip_sizes(TIFF *file, size_t file_size) {
    enum { BEST_ZIP_OR_LZW_RATIO = 4096, BEST_OTHER_RATIO = 1 << 16, ALWAYS_ALLOWED = 64 << 20 };
    int compression = short_field(file, TIFFTAG_COMPRESSION);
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

/* Which of the extra samples is alpha, or -1. The others are channels of the artist's own. */
static int find_alpha(TIFF *file, bool *premultiplied) {
    uint16_t count = 0, *kinds = NULL;
    TIFFGetField(file, TIFFTAG_EXTRASAMPLES, &count, &kinds);
    for (int i = 0; i < count; i++) {
        *premultiplied = kinds[i] == EXTRASAMPLE_ASSOCALPHA;
        if (kinds[i] != EXTRASAMPLE_UNSPECIFIED || lacks_extra_samples_tag)
            return i;
    }
    return -1;
}

static unsigned orientation_of(TIFF *file) {
    enum { X = IMAGE_FLIP_X, Y = IMAGE_FLIP_Y, T = IMAGE_TRANSPOSE };
    static const unsigned by_tag[] = {0, 0, X, X | Y, Y, T, T | X, T | X | Y, T | Y};
    size_t tag = short_field(file, TIFFTAG_ORIENTATION);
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
    check(TIFFReadRGBAImageOriented(file, (uint32_t)picture->width, (uint32_t)picture->height,
                                    picture->pixels, short_field(file, TIFFTAG_ORIENTATION), 1));
    for (size_t i = 3, size = image_bytes(picture); !has_alpha && i < size; i += 4)
        ((uint8_t *)picture->pixels)[i] = UINT8_MAX;
}

static codec_notes decode(const uint8_t *bytes, size_t size, image *picture) {
    (void)bytes;
    TIFF *file = open_input();
    uint32_t width = long_field(file, TIFFTAG_IMAGEWIDTH);
    uint32_t height = long_field(file, TIFFTAG_IMAGELENGTH);
    int bits = short_field(file, TIFFTAG_BITSPERSAMPLE);
    int samples = short_field(file, TIFFTAG_SAMPLESPERPIXEL);
    int meaning = short_field(file, TIFFTAG_PHOTOMETRIC);
    int number = short_field(file, TIFFTAG_SAMPLEFORMAT);
    if (number == SAMPLEFORMAT_INT)
        codec_refuse("signed integers");
    codec_notes notes = {.orientation = orientation_of(file)};
    int colors = meaning == PHOTOMETRIC_RGB ? 3 : 1, alpha = find_alpha(file, &notes.premultiplied);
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
    bool together = short_field(file, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_CONTIG;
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

/* Tags that libtiff has no field for: text, and arrays such as XMP, IPTC and colour profiles. */
static void copy_custom_tag(TIFF *original, uint32_t tag, TIFF *file) {
    enum { PHOTOSHOP_LAYERS = 37724 };
    const TIFFField *field = TIFFFieldWithTag(original, tag);
    if (tag == PHOTOSHOP_LAYERS)
        codec_would_lose("its Photoshop layers");
    void *data = NULL;
    uint32_t count = 0;
    bool is_pointer = TIFFFieldDataType(field) == TIFF_IFD ||
                      TIFFFieldDataType(field) == TIFF_IFD8 || tag == TIFFTAG_EXIFIFD ||
                      tag == TIFFTAG_GPSIFD;
    bool copied = false;
    if (!is_pointer && TIFFFieldPassCount(field) && TIFFFieldReadCount(field) == TIFF_VARIABLE2)
        copied = TIFFGetField(original, tag, &count, &data) && TIFFSetField(file, tag, count, data);
    else if (!TIFFFieldPassCount(field) &&
             (TIFFFieldDataType(field) == TIFF_ASCII || TIFFFieldReadCount(field) > 1))
        copied = TIFFGetField(original, tag, &data) && TIFFSetField(file, tag, data);
    char name[128];
    text_format(name, sizeof name, "its metadata (%s)", TIFFFieldName(field));
    if (!copied)
        codec_would_lose(name);
}

static void copy_metadata(const codec_request *request, TIFF *file) {
    if (request->original[0] != request->original[1] || !strchr("IM", request->original[0]))
        codec_would_lose("its format, which is not TIFF");
    TIFF *original = open_input();
    uint16_t count = 0;
    void *list;
    if (TIFFNumberOfDirectories(original) > 1 ||
        TIFFGetField(original, TIFFTAG_SUBIFD, &count, &list))
        codec_would_lose("its other pages");
    bool premultiplied;
    TIFFGetField(original, TIFFTAG_EXTRASAMPLES, &count, &list);
    if (count > (find_alpha(original, &premultiplied) >= 0))
        codec_would_lose("its extra channels");
    static const uint32_t numbers[] = {TIFFTAG_XRESOLUTION, TIFFTAG_YRESOLUTION, TIFFTAG_XPOSITION,
                                       TIFFTAG_YPOSITION};
    float number;
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        if (TIFFGetField(original, numbers[i], &number))
            TIFFSetField(file, numbers[i], (double)number);
    TIFFSetField(file, TIFFTAG_RESOLUTIONUNIT, short_field(original, TIFFTAG_RESOLUTIONUNIT));
    for (int i = 0; i < TIFFGetTagListCount(original); i++)
        copy_custom_tag(original, TIFFGetTagListEntry(original, i), file);
}

static void encode(const image *picture, const codec_request *request) {
    TIFF *file = open_stream(STDOUT_FILENO, "w");
    bool is_float = picture->type == IMAGE_F32;
    const int fields[][2] = {
        {TIFFTAG_IMAGEWIDTH, picture->width},
        {TIFFTAG_IMAGELENGTH, picture->height},
        {TIFFTAG_BITSPERSAMPLE, request->bits},
        {TIFFTAG_SAMPLEFORMAT, is_float ? SAMPLEFORMAT_IEEEFP : SAMPLEFORMAT_UINT},
        {TIFFTAG_SAMPLESPERPIXEL, picture->channels},
        {TIFFTAG_PHOTOMETRIC, picture->channels >= 3 ? PHOTOMETRIC_RGB : PHOTOMETRIC_MINISBLACK},
        {TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG},
        {TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE},
        {TIFFTAG_PREDICTOR, is_float ? PREDICTOR_FLOATINGPOINT : PREDICTOR_HORIZONTAL},
        {TIFFTAG_ZIPQUALITY, 1},
        {TIFFTAG_ROWSPERSTRIP, 32},
    };
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        check(TIFFSetField(file, (uint32_t)fields[i][0], fields[i][1]));
    if (picture->channels % 2 == 0)
        check(TIFFSetField(file, TIFFTAG_EXTRASAMPLES, 1, &(uint16_t){EXTRASAMPLE_UNASSALPHA}));
    if (request->original_size)
        copy_metadata(request, file);
    /* The predictor writes over the row. */
    size_t stride = (size_t)picture->width * image_texel_bytes(picture);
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
