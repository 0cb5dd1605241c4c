/* Decoding through stb_image. It fills the missing part of a cut-off file with zeros, so the length
 * of a BMP is checked first. */
#include "image/stb.h"

#include <limits.h>
#include <stb_image.h>
#include <stdlib.h>

static bool explain_refusal(const char *format, veneer_error *error) {
    const char *reason = stbi_failure_reason() ? stbi_failure_reason() : "no reason given";
    if (strcmp(reason, "outofmem") == 0)
        return fail_system(error, "out of memory for the %s's pixels", format);
    if (strcmp(reason, "too large") == 0)
        return fail(error, "the %s's pixels are over the limit of 2 GiB", format);
    return fail(error, "the %s is damaged, or of a variant that is not supported (%s)", format,
                reason);
}

bool stb_decode(span file, const char *format, image *picture, veneer_error *error) {
    if (file.size > INT_MAX)
        return fail(error, "the file size, %zu bytes, is over the limit of 2 GiB", file.size);
    /* A program that embeds Veneer may have set the library's global flag for itself. */
    stbi_set_flip_vertically_on_load_thread(0);
    int length = (int)file.size, *width = &picture->width, *height = &picture->height;
    if (stbi_is_16_bit_from_memory(file.bytes, length)) {
        picture->type = IMAGE_U16;
        picture->pixels =
            stbi_load_16_from_memory(file.bytes, length, width, height, &picture->channels, 0);
    } else {
        picture->pixels =
            stbi_load_from_memory(file.bytes, length, width, height, &picture->channels, 0);
    }
    return picture->pixels || explain_refusal(format, error);
}

static bool vet_bmp(span file, veneer_error *error) {
    bool old_header = span_has(file, 0, 26) && little_endian(file, 14, 4) == 12;
    if (!old_header && !span_has(file, 0, 54))
        return cut_off(file, "BMP", error);
    int field = old_header ? 2 : 4;
    long long width = (int32_t)little_endian(file, 18, field);
    long long height = llabs((int32_t)little_endian(file, 18 + field, field));
    size_t bits = little_endian(file, 20 + 2 * field, 2);
    uint32_t compression = old_header ? 0 : little_endian(file, 30, 4);
    if (compression != 0 && compression != 3)
        return fail(error, "compressed BMP is not supported; save it as PNG");
    if (!vet_size(width, height, error))
        return false;
    size_t row = ((size_t)width * bits + 7) / 8, stride = (row + 3) / 4 * 4;
    return span_has(file, little_endian(file, 10, 4), stride * ((size_t)height - 1) + row) ||
           cut_off(file, "BMP", error);
}

bool bmp_decode(span file, image_levels *decoded, veneer_error *error) {
    return vet_bmp(file, error) && stb_decode(file, "BMP", decoded->levels, error);
}
