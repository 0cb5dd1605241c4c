/* Resampling a texture for one texel of a bake, so that it is neither blurred nor aliased. */
#pragma once

#include "base/descs.h"
#include "image/mipmap.h"

/* A parallelogram in UV space. */
typedef struct uv_area {
    double centre[2], sides[2][2];
} uv_area;

/* The area is in the image's own UV space. The result is linear, and never negative. */
void filter_area(const mipmap *chain, const texture_desc *desc, const uv_area *area, float rgba[4]);
