#include "image/image.h"

#include "base/file.h"
#include "base/limits.h"
#include "image/vet.h"

#include <limits.h>
#include <stb_image.h>
#include <string.h>

static bool explain_refusal(const char *format, veneer_error *error) {
    const char *reason = stbi_failure_reason() ? stbi_failure_reason() : "no reason given";
    if (strcmp(reason, "outofmem") == 0)
        return fail_system(error, "out of memory for the %s's pixels", format);
    if (strcmp(reason, "too large") == 0)
        return fail(error, "the %s's pixels are over the limit of 2 GiB", format);
    return fail(error, "the %s is damaged, or of a variant that is not supported (%s)", format,
                reason);
}

static bool decode(const uint8_t *bytes, size_t size, image *picture, veneer_error *error) {
    if (size > INT_MAX)
        return fail(error, "the file size, %zu bytes, is over the limit of 2 GiB", size);
    const char *format = image_vet(bytes, size, error);
    if (!format)
        return false;
    /* A program that embeds Veneer may have set the library's global flag for itself. */
    stbi_set_flip_vertically_on_load_thread(0);
    int length = (int)size, *width = &picture->width, *height = &picture->height;
    if (strcmp(format, "HDR") == 0) {
        picture->type = IMAGE_F32;
        picture->pixels =
            stbi_loadf_from_memory(bytes, length, width, height, &picture->channels, 0);
    } else if (stbi_is_16_bit_from_memory(bytes, length)) {
        picture->type = IMAGE_U16;
        picture->pixels =
            stbi_load_16_from_memory(bytes, length, width, height, &picture->channels, 0);
    } else {
        picture->pixels =
            stbi_load_from_memory(bytes, length, width, height, &picture->channels, 0);
    }
    return picture->pixels || explain_refusal(format, error);
}

bool image_decode(const void *bytes, size_t size, const char *label, image *picture,
                  veneer_error *error) {
    *picture = (image){0};
    return decode(bytes, size, picture, error) || fail_within(error, "%s", label);
}

bool image_load(const char *path, image *picture, veneer_error *error) {
    *picture = (image){0};
    size_t size;
    char *bytes = file_read(path, LIMIT_FILE_BYTES, &size, error);
    bool decoded = bytes && image_decode(bytes, size, path, picture, error);
    free(bytes);
    return decoded;
}
