/* The texel formats of GPUs, as DDS and KTX2 files hold them. */
#pragma once

#include "image/image.h"
#include "image/span.h"

typedef enum texel_number {
    TEXEL_UNORM,
    TEXEL_SNORM,
    TEXEL_FLOAT,
    TEXEL_SHARED_EXPONENT /* RGB9E5 */
} texel_number;

typedef struct texel_format {
    /* Where red, green, blue and alpha lie in a little-endian texel. An absent one is all zero. */
    struct texel_field {
        int shift, bits;
        enum { TEXEL_STORED, TEXEL_ZERO, TEXEL_ONE } constant; /* for a channel with no bits */
    } fields[4];
    int bytes;
    texel_number number;
    /* If it is compressed: unpacks a block of 4x4 texels, row by row, to the layout above. */
    void (*unpack)(const uint8_t *block, uint8_t *texels);
    int block_bytes;
} texel_format;

/* By Direct3D's DXGI_FORMAT and by Vulkan's VkFormat. False if it is not supported. */
bool texel_format_of_dxgi(uint32_t code, texel_format *format);
bool texel_format_of_vulkan(uint32_t code, texel_format *format);

/* The size of a mip level, given that of level 0. Returns its bytes in the file. */
size_t texels_measure(const texel_format *format, int width, int height, int level, image *picture);
/* Fills a measured level. Red alone is grey. Red and green alone are a normal's X and Y, so blue
 * gets its Z. Signed numbers are brought to 0..1, as normal maps store them. */
bool texels_decode(const texel_format *format, const uint8_t *bytes, image *picture,
                   veneer_error *error);
/* Drops an alpha that is 1 throughout: BC1 and BC7 have one, wanted or not. */
void texels_drop_opaque_alpha(image_levels *decoded);
/* How many levels it takes to reach 1x1. */
int texels_most_levels(int width, int height);
