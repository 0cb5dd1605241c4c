/* Packing the channels of several images into one, as engines want their textures. */
#pragma once

#include "image/image.h"

/* Multiplies channel `to` of the result by base + gain * (channel `from` of the picture). Channels
 * are numbered as image_get gives them: red, green, blue, alpha. */
typedef struct pack_term {
    const image *picture;
    int from, to;
    float base, gain;
} pack_term;

/* Zero is empty. */
typedef struct pack_recipe {
    pack_term terms[8];
    int count;
} pack_recipe;

/* Adds a term that copies a channel. The caller may then change its base and gain. */
pack_term *pack_add(pack_recipe *recipe, const image *picture, int from, int to);
void pack_add_rgb(pack_recipe *recipe, const image *picture);

/* The result is as large as the largest picture. It is RGB, or RGBA if a term gives alpha, and a
 * channel that has no term is white. It has 16 bits if any picture has more than 8. Free it either
 * way. */
bool pack_image(const pack_recipe *recipe, image *packed, veneer_error *error);

/* Whether a channel has one value everywhere. `value` is that of the first texel. */
bool pack_is_constant(const image *picture, int channel, float *value);
/* The largest red, green or blue. */
float pack_peak(const image *picture);
/* An 8-bit sRGB copy of a linear colour that is multiplied by `scale`. Free it either way. */
bool pack_srgb(const image *linear, float scale, image *encoded, veneer_error *error);
