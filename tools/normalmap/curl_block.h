/* A square of a map's red and green, for curl.c. It is small enough to stay in the cache through
 * all the scales. A texel that must not count is NaN, which spreads to every difference and every
 * coarser texel that it touches. */
#pragma once

#include "image/hot.h"
#include "normalmap/encoding.h"

enum { BLOCK = 128, LANES = 8, STRIDE = BLOCK + LANES };

/* One row of a tile, as a SIMD vector. */
typedef float lanes __attribute__((vector_size(4 * LANES)));
typedef int32_t lane_mask __attribute__((vector_size(4 * LANES)));
typedef float unaligned_lanes __attribute__((vector_size(4 * LANES), aligned(4), may_alias));
#define LANES_AT(floats) (*(unaligned_lanes *)(floats))
#define KEEP(values, where) ((lanes)((lane_mask)(values) & (where)))

/* Red and green from 0 to 1, with a border of NaN on the right and below. */
typedef struct block {
    float red[BLOCK + 1][STRIDE], green[BLOCK + 1][STRIDE];
    int width, height; /* rounded up to whole tiles */
} block;

/* Loads at most `rows` rows of the picture. `inside` is as for curl_gather. */
void block_load(const image *picture, bool swizzled, const uint8_t *inside, int left, int top,
                int rows, block *part);
/* Averages each 2x2 texels, which gives the next scale. */
void block_halve(block *part);
