/* Truevision TGA. stb_image ignores what the header says about alpha, so this has its own decoder.
 */
#pragma once

#include "image/image.h"
#include "image/span.h"

/* Where each field of the header lies. */
enum {
    TGA_ID_LENGTH = 0,
    TGA_HAS_PALETTE = 1,
    TGA_TYPE = 2,
    TGA_PALETTE_START = 3,
    TGA_PALETTE_LENGTH = 5,
    TGA_PALETTE_BITS = 7,
    TGA_WIDTH = 12,
    TGA_HEIGHT = 14,
    TGA_BITS = 16,
    TGA_DESCRIPTOR = 17,
    TGA_HEADER_BYTES = 18
};
enum { TGA_INDEXED = 1, TGA_COLOR = 2, TGA_GREY = 3, TGA_RUN_LENGTH = 8 };

/* Version 2 ends with the offsets of two optional areas, and then this with its NUL. */
#define TGA_SIGNATURE "TRUEVISION-XFILE."
enum { TGA_FOOTER_BYTES = 8 + sizeof TGA_SIGNATURE };

/* TGA has no signature at its start, only a header that makes sense. */
bool tga_is_plausible(span file);
bool tga_has_footer(span file);
/* See image_decoder for the contract. */
bool tga_decode(span file, image_levels *decoded, veneer_error *error);
