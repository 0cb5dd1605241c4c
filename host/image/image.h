/* Files to pixels and back. Every function is safe on any thread. */
#pragma once

#include "base/error.h"

typedef enum image_type { IMAGE_U8, IMAGE_U16, IMAGE_F32 } image_type;

/* Values as the file stores them, tightly packed, top row first. */
typedef struct image {
    int width, height;
    int channels; /* 1 grey, 2 grey and alpha, 3 RGB, 4 RGBA */
    image_type type;
    void *pixels; /* from malloc */
} image;

/* Allocates zeroed pixels for the size and type already filled in. */
bool image_allocate(image *picture, veneer_error *error);
void image_free(image *picture);
size_t image_texel_bytes(const image *picture);

/* To and from the public form, sharing the pixels. */
static inline veneer_image image_lend(const image *picture) {
    return (veneer_image){picture->width, picture->height, picture->channels,
                          (veneer_pixel_type)picture->type, picture->pixels};
}

static inline image image_borrow(const veneer_image *lent) {
    return (image){lent->width, lent->height, lent->channels, (image_type)lent->type,
                   (void *)lent->pixels};
}

/* PNG, JPEG, TGA, BMP and Radiance HDR. Colour profiles are ignored. A damaged, cut-off or
 * oversized image is an error that begins with the label or path. */
bool image_decode(const void *bytes, size_t size, const char *label, image *picture,
                  veneer_error *error);
bool image_load(const char *path, image *picture, veneer_error *error);

/* 8 or 16 bits, through file_write. The same pixels always give the same bytes. */
bool image_write_png(const char *path, const image *picture, veneer_error *error);

/* A texel as RGBA, integers scaled to 0..1. Grey fills RGB; a missing alpha is 1. */
void image_get(const image *picture, int x, int y, float rgba[4]);
/* The reverse, clamped and rounded for integers. Grey takes red. */
void image_set(image *picture, int x, int y, const float rgba[4]);
