/* From a decoded image to the mip levels that the GPU samples. */
#pragma once

#include "image/mipmap_desc.h"

enum { MIPMAP_MOST_LEVELS = IMAGE_MOST_LEVELS };

/* Levels are RGBA of the source's type. Each is half the one before, rounded down, to 1x1. */
typedef struct mipmap {
    int level_count;
    image levels[MIPMAP_MOST_LEVELS];
    bool srgb; /* 8-bit colour stays encoded; 16-bit colour is made linear */
    /* Normal maps only: one 8-bit channel, the square root of (1 - |m|) / |m| clamped to 1, where m
     * is the mean of the renormalised source texels under a texel (Toksvig). Level 0 is zero. */
    image spread[MIPMAP_MOST_LEVELS];
} mipmap;

/* Each level is a box filter of the one before. Colour is averaged in linear light, and is weighted
 * by alpha only for a cut-out. A tangent-space map with no blue gets its Z rebuilt. Otherwise level
 * 0 of data keeps its values. Safe on any thread. */
bool mipmap_build(const image *source, const mipmap_desc *desc, mipmap *chain, veneer_error *error);
void mipmap_free(mipmap *chain);
