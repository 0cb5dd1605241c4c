/* A picture as a game engine wants it: with mip levels, in the block compression that suits what it
 * holds. DDS and KTX2 are two containers for this. */
#pragma once

#include "codec/encoding.h"

typedef enum packed_format {
    PACKED_BC1,  /* RGB */
    PACKED_BC3,  /* RGBA */
    PACKED_BC4,  /* one channel of data */
    PACKED_BC5,  /* the X and Y of tangent-space normals */
    PACKED_RGBA8 /* object-space normals, which need the sign of Z and more bits than BC1 has */
} packed_format;

typedef struct packed_texture {
    packed_format format;
    bool srgb;
    int width, height, level_count;
    size_t offsets[IMAGE_MOST_LEVELS + 1]; /* of each level in `bytes`, and then of their end */
    uint8_t *bytes;                        /* from malloc */
} packed_texture;

packed_format packed_format_for(const image *picture, image_content content);
/* Such as "BC5". */
const char *packed_format_name(packed_format format);
/* The bytes of a block of 4x4 texels, or of one texel for PACKED_RGBA8. */
size_t packed_block_bytes(packed_format format);
/* Free `bytes` either way. */
bool texture_pack(const image *picture, image_content content, packed_texture *packed,
                  veneer_error *error);
