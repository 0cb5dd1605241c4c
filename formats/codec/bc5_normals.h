/* BC5 compression of normals, for the least angle between each normal and what a shader rebuilds
 * from the block's X and Y. */
#pragma once

#include <stdint.h>

enum { BLOCK_TEXELS = 16 };

/* The normals of a 4x4 block, row by row. They may have any length. */
typedef struct normal_block {
    float x[BLOCK_TEXELS], y[BLOCK_TEXELS], z[BLOCK_TEXELS];
} normal_block;

/* A normal that points into the surface is moved to the horizon, and a zero vector becomes flat. */
void bc5_pack_normals(const normal_block *normals, uint8_t block[16]);
