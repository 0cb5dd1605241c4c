#include "image/image.h"

#include "base/memory.h"
#include "base/parallel.h"

#include <assert.h>
#include <string.h>

size_t image_texel_bytes(const image *picture) {
    static const size_t sizes[] = {[IMAGE_U8] = 1, [IMAGE_U16] = 2, [IMAGE_F32] = 4};
    return sizes[picture->type] * (size_t)picture->channels;
}

size_t image_bytes(const image *picture) {
    return (size_t)picture->width * (size_t)picture->height * image_texel_bytes(picture);
}

bool image_allocate(image *picture, veneer_error *error) {
    assert(picture->channels >= 1 && picture->channels <= 4);
    picture->pixels = memory_try(image_bytes(picture), 1, error);
    return picture->pixels != NULL;
}

void image_free(image *picture) {
    if (!picture)
        return;
    free(picture->pixels);
    *picture = (image){0};
}

void image_levels_free(image_levels *all) {
    for (int i = 0; i < IMAGE_MOST_LEVELS; i++)
        image_free(&all->levels[i]);
    *all = (image_levels){0};
}

static size_t first_value(const image *picture, int x, int y) {
    assert(x >= 0 && x < picture->width && y >= 0 && y < picture->height);
    return ((size_t)y * (size_t)picture->width + (size_t)x) * (size_t)picture->channels;
}

static float get_value(const image *picture, size_t at) {
    if (picture->type == IMAGE_U8)
        return ((const uint8_t *)picture->pixels)[at] / 255.0f;
    if (picture->type == IMAGE_U16)
        return ((const uint16_t *)picture->pixels)[at] / 65535.0f;
    return ((const float *)picture->pixels)[at];
}

static void set_value(image *picture, size_t at, float value) {
    double unit = value > 0 ? (value < 1 ? value : 1) : 0;
    if (picture->type == IMAGE_U8)
        ((uint8_t *)picture->pixels)[at] = (uint8_t)((int)(unit * 510 + 1) / 2);
    else if (picture->type == IMAGE_U16)
        ((uint16_t *)picture->pixels)[at] = (uint16_t)((int)(unit * 131070 + 1) / 2);
    else
        ((float *)picture->pixels)[at] = value;
}

void image_get(const image *picture, int x, int y, float rgba[4]) {
    size_t at = first_value(picture, x, y), step = picture->channels >= 3;
    for (size_t i = 0; i < 3; i++)
        rgba[i] = get_value(picture, at + i * step);
    rgba[3] = picture->channels % 2 ? 1 : get_value(picture, at + (size_t)picture->channels - 1);
}

void image_set(image *picture, int x, int y, const float rgba[4]) {
    size_t at = first_value(picture, x, y), colors = picture->channels >= 3 ? 3 : 1;
    for (size_t i = 0; i < colors; i++)
        set_value(picture, at + i, rgba[i]);
    if (picture->channels % 2 == 0)
        set_value(picture, at + colors, rgba[3]);
}

typedef struct conversion {
    const image *source;
    image *copy;
} conversion;

static void convert_row(void *shared, size_t row) {
    const image source = *((conversion *)shared)->source;
    image copy = *((conversion *)shared)->copy;
    size_t length = (size_t)source.width * (size_t)source.channels, first = row * length;
    if (source.type == IMAGE_U8 && copy.type == IMAGE_U16) {
        for (size_t i = first; i < first + length; i++)
            ((uint16_t *)copy.pixels)[i] =
                ((const uint8_t *)source.pixels)[i] * (UINT16_MAX / UINT8_MAX);
        return;
    }
    for (size_t i = first; i < first + length; i++)
        set_value(&copy, i, get_value(&source, i));
}

bool image_convert(const image *source, image_type type, image *copy, veneer_error *error) {
    *copy = (image){source->width, source->height, source->channels, type, NULL};
    if (!image_allocate(copy, error))
        return false;
    parallel_for((size_t)source->height, convert_row, &(conversion){source, copy});
    return true;
}

bool image_change_type(image *picture, image_type type, veneer_error *error) {
    image given = *picture;
    bool done = image_convert(&given, type, picture, error);
    image_free(&given);
    return done;
}

bool image_is_opaque(const image *picture) {
    size_t step = (size_t)picture->channels;
    size_t count = (size_t)picture->width * (size_t)picture->height * step;
    for (size_t i = step - 1; step % 2 == 0 && i < count; i += step)
        if (get_value(picture, i) < 1)
            return false;
    return true;
}

float image_float_from_half(uint16_t half) {
    uint32_t moved = (half & 0x7fffu) << 13;
    float size;
    memcpy(&size, &moved, sizeof size);
    size = (half & 0x7c00) == 0x7c00 ? (half & 0x3ff ? NAN : INFINITY) : size * 0x1p112f;
    return half & 0x8000 ? -size : size;
}
