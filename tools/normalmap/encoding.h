/* How a map's colours encode vectors, including the common wrong ways. */
#pragma once

#include "image/image.h"
#include "mesh/vector.h"

typedef enum map_kind { KIND_TANGENT, KIND_OBJECT, KIND_GREY, KIND_COLOR } map_kind;
typedef enum map_green { GREEN_UNDETERMINED, GREEN_OPENGL, GREEN_DIRECTX } map_green;

typedef enum map_transfer {
    TRANSFER_LINEAR,
    TRANSFER_SRGB,    /* saved through sRGB: flat is 188, 188, 255 */
    TRANSFER_DARKENED /* loaded through sRGB and saved as data: flat is 55, 55, 255 */
} map_transfer;

typedef enum map_blue { BLUE_SIGNED, BLUE_UNSIGNED, BLUE_ABSENT } map_blue;

/* Zero is the standard encoding. */
typedef struct map_encoding {
    map_transfer transfer;
    map_blue blue;
    bool not_unit;
    bool swizzled; /* X is in alpha, as in DXT5nm; blue is then absent */
    bool divided;  /* it is swizzled and was un-premultiplied, so green is Y / X, clamped to 1 */
} map_encoding;

/* Which channel holds each of X, Y and Z, and with what sign. */
typedef struct map_axes {
    int channels[3];
    int signs[3];
} map_axes;

#define AXES_IDENTITY ((map_axes){{0, 1, 2}, {1, 1, 1}})

/* Whether it is the standard encoding. */
bool encoding_is_sound(map_encoding encoding);
/* The vector that was meant. It has unit length only if the file's had, or if `not_unit`. */
vector encoding_decode(map_encoding encoding, const float rgba[4]);
/* Leaves alpha alone. */
void encoding_encode(vector normal, float rgb[3]);
/* Whether a texel is the black that bakers leave between islands, or is that black with its green
 * flipped. */
bool encoding_is_blank(const float rgb[3]);
/* A texel's direction, of unit length or zero. */
vector encoding_direction(map_encoding encoding, const image *picture, int x, int y);

/* Axes are spelled like "+r+b-g". */
bool axes_parse(const char *spelling, map_axes *axes, veneer_error *error);
const char *axes_spell(map_axes axes, char buffer[7]);
bool axes_are_identity(map_axes axes);
vector axes_from_channels(map_axes axes, vector stored);
vector axes_to_channels(map_axes axes, vector normal);
