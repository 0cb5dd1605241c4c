/* Within bake/: noise that depends only on a texel's place, and writing a texel with it. */
#pragma once

#include "image/image.h"
#include "mesh/vector.h"

/* From 0 to 1, by the "lowbias32" hash. Each `stream` gives other noise. */
static inline double texel_noise(int x, int y, uint32_t stream) {
    uint32_t bits = ((uint32_t)y << 15 | (uint32_t)x) + stream * 0x9e3779b9u;
    bits = (bits ^ bits >> 16) * 0x7feb352du;
    bits = (bits ^ bits >> 15) * 0x846ca68bu;
    return (bits ^ bits >> 16) * 0x1p-32;
}

/* With `dithered`, rounding to 8 bits is right on average. The noise is just under a step wide, so
 * a value that 8 bits hold exactly stays as it is. */
static inline void texel_write(image *map, int x, int y, vector value, bool dithered) {
    float rgba[4] = {0};
    vector_store(value, rgba);
    for (uint32_t i = 0; dithered && map->type == IMAGE_U8 && i < 3; i++)
        rgba[i] += (float)(texel_noise(x, y, i + 1) - 0.5) * 0.998f / 255;
    image_set(map, x, y, rgba);
}
