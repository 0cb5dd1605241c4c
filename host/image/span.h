/* The bytes of an image file, and what every decoder says about bad ones. */
#pragma once

#include "base/error.h"
#include "base/limits.h"

#include <string.h>

typedef struct span {
    const uint8_t *bytes;
    size_t size;
} span;

static inline bool span_has(span file, uint64_t at, uint64_t count) {
    return at <= file.size && count <= file.size - at;
}

static inline bool span_says(span file, size_t at, const char *signature) {
    return span_has(file, at, strlen(signature)) &&
           memcmp(file.bytes + at, signature, strlen(signature)) == 0;
}

/* These read an unsigned number of `count` bytes. The caller has checked that they lie in the
 * span. */
static inline uint64_t big_endian(span file, size_t at, int count) {
    uint64_t value = 0;
    for (int i = 0; i < count; i++)
        value = value << 8 | file.bytes[at + i];
    return value;
}

static inline uint64_t little_endian(span file, size_t at, int count) {
    uint64_t value = 0;
    while (count--)
        value = value << 8 | file.bytes[at + count];
    return value;
}

static inline bool cut_off(span file, const char *format, veneer_error *error) {
    return fail(error, "the %s is cut off after %zu bytes", format, file.size);
}

static inline bool vet_size(long long width, long long height, veneer_error *error) {
    if (width < 1 || height < 1)
        return fail(error, "the image is damaged: its size is given as %lldx%lld", width, height);
    if (width > LIMIT_IMAGE_SIDE || height > LIMIT_IMAGE_SIDE)
        return fail(error, "%lldx%lld is over the image size limit of %d pixels a side", width,
                    height, LIMIT_IMAGE_SIDE);
    return true;
}
