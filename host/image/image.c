#include "image/image.h"

#include "base/memory.h"

#include <assert.h>

size_t image_texel_bytes(const image *picture) {
    static const size_t sizes[] = {[IMAGE_U8] = 1, [IMAGE_U16] = 2, [IMAGE_F32] = 4};
    return sizes[picture->type] * (size_t)picture->channels;
}

bool image_allocate(image *picture, veneer_error *error) {
    assert(picture->channels >= 1 && picture->channels <= 4);
    picture->pixels = memory_try((size_t)picture->width * (size_t)picture->height,
                                 image_texel_bytes(picture), error);
    return picture->pixels != NULL;
}

void image_free(image *picture) {
    if (!picture)
        return;
    free(picture->pixels);
    *picture = (image){0};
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
