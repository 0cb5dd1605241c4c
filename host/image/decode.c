#include "base/file.h"
#include "base/text.h"
#include "image/decoders.h"
#include "image/tga.h"

#include <math.h>

static const float LARGEST_HALF = 65504;

bool image_has_extension(const char *path) {
    static const char *const extensions[] = {".png",  ".jpg", ".jpeg", ".tga",  ".bmp",
                                             ".hdr",  ".exr", ".tif",  ".tiff", ".webp",
                                             ".avif", ".psd", ".psb",  ".dds",  ".ktx2"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if (text_has_suffix(path, extensions[i]))
            return true;
    return false;
}

static bool decode(span file, image_levels *decoded, veneer_error *error) {
    for (const image_decoder *each = image_decoders; each->name; each++) {
        if (!span_says(file, each->signature_offset, each->signature))
            continue;
        if (!each->decode)
            return fail(error, "%s images are not supported; save it as %s", each->name,
                        image_formats_supported);
        return each->decode(file, decoded, error);
    }
    if (tga_is_plausible(file))
        return tga_decode(file, decoded, error);
    /* An exporter may have embedded a Git LFS pointer in a model. */
    if (!file_refuse_lfs_pointer(file.bytes, file.size, error))
        return false;
    return file.size ? fail(error, "not an image; expected %s", image_formats_supported)
                     : fail(error, "the file is empty");
}

/* One NaN would spread through every mip level, so it becomes 0. An infinity is usually a sun that
 * overflowed a half float. */
static void make_finite(image *picture) {
    float *values = picture->pixels;
    for (size_t i = 0, count = image_bytes(picture) / sizeof(float); i < count; i++)
        if (!isfinite(values[i]))
            values[i] = values[i] > 0 ? LARGEST_HALF : 0;
}

bool image_decode_levels(const void *bytes, size_t size, const char *label, image_levels *decoded,
                         veneer_error *error) {
    *decoded = (image_levels){.count = 1};
    if (!decode((span){bytes, size}, decoded, error)) {
        image_levels_free(decoded);
        return fail_within(error, "%s", label);
    }
    for (int i = 0; i < decoded->count && decoded->levels[i].type == IMAGE_F32; i++)
        make_finite(&decoded->levels[i]);
    return true;
}

bool image_decode(const void *bytes, size_t size, const char *label, image *picture,
                  veneer_error *error) {
    image_levels decoded;
    bool done = image_decode_levels(bytes, size, label, &decoded, error);
    *picture = decoded.levels[0];
    decoded.levels[0].pixels = NULL;
    image_levels_free(&decoded);
    return done;
}

bool image_load(const char *path, image *picture, veneer_error *error) {
    *picture = (image){0};
    size_t size;
    char *bytes = file_read(path, LIMIT_FILE_BYTES, &size, error);
    bool decoded = bytes && image_decode(bytes, size, path, picture, error);
    free(bytes);
    return decoded;
}
