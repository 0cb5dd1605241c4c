/* For curl.c: a square of a map's red and green that stays in the cache through all the scales. A
 * texel that must not count is NaN, which spreads to every difference and every coarser texel that
 * it touches. */
#pragma once

#include "image/hot.h"
#include "normalmap/encoding.h"

enum { BLOCK = 128, LANES = 8, STRIDE = BLOCK + LANES };

/* A row of a tile. */
typedef float lanes __attribute__((vector_size(4 * LANES)));
typedef int32_t lane_mask __attribute__((vector_size(4 * LANES)));
typedef float unaligned_lanes __attribute__((vector_size(4 * LANES), aligned(4), may_alias));
#define LANES_AT(floats) (*(unaligned_lanes *)(floats))
#define KEEP(values, where) ((lanes)((lane_mask)(values) & (where)))

/* Red and green from 0 to 1, with a border of NaN on the right and below. */
typedef struct block {
    float red[BLOCK + 1][STRIDE], green[BLOCK + 1][STRIDE];
    int width, height; /* whole tiles */
} block;

/* At most `rows` of the picture. `inside` has a byte for each texel, zero for those to leave out,
 * or is NULL. */
void block_load(const image *picture, bool swizzled, const uint8_t *inside, int left, int top,
                int rows, block *part);
void block_halve(block *part);
