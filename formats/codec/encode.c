#include "codec/encode.h"

#include "base/file.h"
#include "base/text.h"
#include "codec/codecs.h"

#include <assert.h>

image_format image_format_of(const char *path) {
    static const struct {
        const char *extension;
        image_format format;
    } known[] = {{".png", IMAGE_PNG},   {".exr", IMAGE_EXR},  {".tif", IMAGE_TIFF},
                 {".tiff", IMAGE_TIFF}, {".jpg", IMAGE_JPEG}, {".jpeg", IMAGE_JPEG},
                 {".webp", IMAGE_WEBP}};
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (text_has_suffix(path, known[i].extension))
            return known[i].format;
    return strchr(path_name(path), '.') ? IMAGE_UNKNOWN : IMAGE_PNG;
}

static image_type stored_type(image_format format, image_type given) {
    if (format == IMAGE_PNG)
        return given == IMAGE_U8 ? IMAGE_U8 : IMAGE_U16;
    return format == IMAGE_EXR ? IMAGE_F32 : format == IMAGE_TIFF ? IMAGE_U16 : IMAGE_U8;
}

static bool encode(const image *picture, image_format format, bool marked, image_file *encoded,
                   veneer_error *error) {
    static const char *const workers[] = {
        [IMAGE_EXR] = "EXR", [IMAGE_TIFF] = "TIFF", [IMAGE_WEBP] = "WebP"};
    if (format == IMAGE_PNG)
        return png_encode(picture, marked, encoded, error);
    if (format == IMAGE_JPEG)
        return jpeg_encode(picture, encoded, error);
    return worker_encode(workers[format], picture, encoded, error);
}

bool image_encode(const image *picture, image_format format, bool marked, image_file *encoded,
                  veneer_error *error) {
    return image_encode_map(picture, format, IMAGE_COLOR, marked, encoded, error);
}

bool image_encode_map(const image *picture, image_format format, image_content content, bool marked,
                      image_file *encoded, veneer_error *error) {
    (void)content;
    assert(format != IMAGE_UNKNOWN && picture->width > 0 && picture->height > 0);
    *encoded = (image_file){0};
    image_type type = stored_type(format, picture->type);
    if (type == picture->type)
        return encode(picture, format, marked, encoded, error);
    image copy;
    bool done =
        image_convert(picture, type, &copy, error) && encode(&copy, format, marked, encoded, error);
    image_free(&copy);
    return done;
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
    return png_is_marked(path);
}
