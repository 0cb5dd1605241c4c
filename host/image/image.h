/* Files to pixels and back. Every function is safe on any thread. */
#pragma once

#include "base/error.h"

#include <math.h>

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
size_t image_bytes(const image *picture);
/* A copy of another type, clamped and rounded for integers. Free it either way. */
bool image_convert(const image *source, image_type type, image *copy, veneer_error *error);
/* The same in place. On failure the picture is freed. */
bool image_change_type(image *picture, image_type type, veneer_error *error);
/* Whether it has no alpha, or an alpha that is 1 throughout. */
bool image_is_opaque(const image *picture);
/* Fills `target`, which has its pixels already. Shrinking averages by area, and enlarging is
 * bilinear. Values are mixed as they are stored. */
void image_resize(const image *source, image *target);

/* These add up to any quarter turn or mirror image. Rows and columns are exchanged first. */
enum { IMAGE_FLIP_X = 1, IMAGE_FLIP_Y = 2, IMAGE_TRANSPOSE = 4 };
/* May give the picture new pixels. On failure it is unchanged. */
bool image_orient(image *picture, unsigned orientation, veneer_error *error);

enum { IMAGE_MOST_LEVELS = 15 };

/* All that a file holds: the picture, then any mip levels of its own. */
typedef struct image_levels {
    int count;
    image levels[IMAGE_MOST_LEVELS];
    bool premultiplied; /* if it is a colour, alpha has been multiplied in */
} image_levels;

void image_levels_free(image_levels *all);

/* Convert to and from veneer_image. The pixels are shared, not copied. */
static inline veneer_image image_lend(const image *picture) {
    return (veneer_image){picture->width, picture->height, picture->channels,
                          (veneer_pixel_type)picture->type, picture->pixels};
}

static inline image image_borrow(const veneer_image *lent) {
    return (image){lent->width, lent->height, lent->channels, (image_type)lent->type,
                   (void *)lent->pixels};
}

/* Whether the path has the extension of an image format that can be decoded. */
bool image_has_extension(const char *path);
/* PNG, JPEG, TGA, BMP, Radiance HDR, EXR, TIFF, WebP, AVIF, PSD, DDS and KTX2, told apart by their
 * content. Colour profiles are ignored, and floats are finite. A damaged, cut-off or oversized
 * image is an error that begins with the label or path. */
bool image_decode(const void *bytes, size_t size, const char *label, image *picture,
                  veneer_error *error);
bool image_load(const char *path, image *picture, veneer_error *error);
/* The same, with the file's own mip levels. */
bool image_decode_levels(const void *bytes, size_t size, const char *label, image_levels *decoded,
                         veneer_error *error);

/* Estimates the memory needed to decode an image and build its mip levels. The image is `bytes` if
 * that is not NULL, and otherwise the file at `path`. */
size_t image_estimate_bytes(const char *path, const void *bytes, size_t size);

/* A texel as RGBA, integers scaled to 0..1. Grey fills RGB; a missing alpha is 1. */
void image_get(const image *picture, int x, int y, float rgba[4]);
/* Stores a texel. Integers are clamped and rounded, and a grey picture takes the red value. */
void image_set(image *picture, int x, int y, const float rgba[4]);

/* The blue of a tangent-space normal that has this red and green. */
static inline float image_rebuilt_blue(float red, float green) {
    float x = red * 2 - 1, y = green * 2 - 1, square = 1 - x * x - y * y;
    return sqrtf(square > 0 ? square : 0) * 0.5f + 0.5f;
}

/* Gives unit length to a normal that is stored from 0 to 1. A zero vector is left alone, and so
 * is the black that bakers leave between islands. */
static inline void image_renormalise_texel(float rgb[3]) {
    float x = rgb[0] - 0.5f, y = rgb[1] - 0.5f, z = rgb[2] - 0.5f;
    float length = sqrtf(x * x + y * y + z * z);
    bool is_normal = length > 0 && rgb[0] + rgb[1] + rgb[2] > 0;
    for (int c = 0; is_normal && c < 3; c++)
        rgb[c] = (rgb[c] - 0.5f) * (0.5f / length) + 0.5f;
}

float image_float_from_half(uint16_t half);
