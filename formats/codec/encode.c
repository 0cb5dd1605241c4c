#include "codec/encode.h"

#include "base/features.h"
#include "base/file.h"
#include "base/text.h"
#include "codec/codecs.h"

#include <assert.h>
#include <fcntl.h>
#include <unistd.h>

static const struct {
    const char *name, *extensions[2];
    int depths;             /* the sum of those that it can have, from 8, 16 and 32 */
    int usual_depth;        /* or zero to follow the picture */
    image_encoder *encoder; /* or NULL for the worker program of that name */
} formats[IMAGE_UNKNOWN] = {
    [IMAGE_PNG] = {"PNG", {".png"}, 8 + 16, 0, png_encode},
    [IMAGE_EXR] = {"EXR", {".exr"}, 16 + 32, 32, NULL},
    [IMAGE_TIFF] = {"TIFF", {".tif", ".tiff"}, 8 + 16 + 32, 16, NULL},
    [IMAGE_TGA] = {"TGA", {".tga"}, 8, 8, tga_encode},
    [IMAGE_DDS] = {"DDS", {".dds"}, 8, 8, dds_encode},
    [IMAGE_KTX2] = {"KTX2", {".ktx2"}, 8, 8, ktx2_encode},
    [IMAGE_JPEG] = {"JPEG", {".jpg", ".jpeg"}, 8, 8, jpeg_encode},
    [IMAGE_WEBP] = {"WebP", {".webp"}, 8, 8, NULL},
};

image_format image_format_of(const char *path) {
    for (image_format format = 0; format < IMAGE_UNKNOWN; format++)
        for (size_t i = 0; i < COUNT_OF(formats->extensions) && formats[format].extensions[i]; i++)
            if (text_has_suffix(path, formats[format].extensions[i]))
                return format;
    return strchr(path_name(path), '.') ? IMAGE_UNKNOWN : IMAGE_PNG;
}

bool image_format_require(image_format format, veneer_error *error) {
    return format == IMAGE_UNKNOWN || formats[format].encoder ||
           feature_require(formats[format].name, error);
}

bool image_format_has_bits(image_format format, int bits) {
    return (bits == 8 || bits == 16 || bits == 32) && formats[format].depths & bits;
}

bool image_format_has_mark(image_format format) {
    return format == IMAGE_PNG || format == IMAGE_TGA || format == IMAGE_DDS ||
           format == IMAGE_KTX2;
}

/* The type of pixels that the encoder takes. Block compression starts from the picture's own. */
static image_type type_to_encode(const image_encoding *encoding, image_type given) {
    if (encoding->format == IMAGE_DDS || encoding->format == IMAGE_KTX2)
        return given;
    if (encoding->format == IMAGE_EXR || encoding->bits == 32)
        return IMAGE_F32;
    return encoding->bits == 16 ? IMAGE_U16 : IMAGE_U8;
}

bool image_encode_as(const image *picture, const image_encoding *encoding, image_file *encoded,
                     veneer_error *error) {
    assert(encoding->format != IMAGE_UNKNOWN && picture->width > 0 && picture->height > 0);
    *encoded = (image_file){0};
    image_encoding settled = *encoding;
    if (!settled.bits)
        settled.bits = formats[settled.format].usual_depth;
    if (!settled.bits)
        settled.bits = picture->type == IMAGE_U8 ? 8 : 16;
    assert(image_format_has_bits(settled.format, settled.bits));
    image_type type = type_to_encode(&settled, picture->type);
    image copy = {0};
    bool done = type == picture->type || image_convert(picture, type, &copy, error);
    const image *stored = type == picture->type ? picture : &copy;
    image_encoder *encoder = formats[settled.format].encoder;
    done = done && (encoder ? encoder(stored, &settled, encoded, error)
                            : worker_encode(formats[settled.format].name, stored, &settled, encoded,
                                            error));
    image_free(&copy);
    return done;
}

bool image_encode(const image *picture, image_format format, bool marked, image_file *encoded,
                  veneer_error *error) {
    return image_encode_as(picture, &(image_encoding){format, .marked = marked}, encoded, error);
}

bool image_write_png(const char *path, const image *picture, veneer_error *error) {
    image_file encoded;
    bool written = (image_encode(picture, IMAGE_PNG, false, &encoded, error) ||
                    fail_within(error, "%s", path)) &&
                   file_write(path, encoded.bytes, encoded.size, error);
    free(encoded.bytes);
    return written;
}

bool image_is_marked(const char *path) {
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0)
        return false;
    uint8_t bytes[MARK_REACH];
    ssize_t size = pread(file, bytes, sizeof bytes, 0);
    close(file);
    span head = {bytes, size > 0 ? (size_t)size : 0};
    return png_is_marked(head) || tga_is_marked(head) || dds_is_marked(head) ||
           ktx2_is_marked(head);
}
