/* Block compression, after the Khronos Data Format Specification. Each function unpacks one block
 * to 4x4 texels, row by row. */
#pragma once

#include <stdint.h>

/* To 8-bit RGBA. */
void bc1_unpack(const uint8_t *block, uint8_t *texels);
void bc2_unpack(const uint8_t *block, uint8_t *texels);
void bc3_unpack(const uint8_t *block, uint8_t *texels);
void bc7_unpack(const uint8_t *block, uint8_t *texels);
/* To 8-bit red, and to red and green. */
void bc4_unpack(const uint8_t *block, uint8_t *texels);
void bc4_unpack_signed(const uint8_t *block, uint8_t *texels);
void bc5_unpack(const uint8_t *block, uint8_t *texels);
void bc5_unpack_signed(const uint8_t *block, uint8_t *texels);
/* To RGB in half floats. */
void bc6_unpack(const uint8_t *block, uint8_t *texels);
void bc6_unpack_signed(const uint8_t *block, uint8_t *texels);
