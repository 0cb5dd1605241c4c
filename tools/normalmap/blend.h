/* Laying a tiled detail normal map over a base normal map, by reoriented normal mapping
 * (Barre-Brisebois and Hill, "Blending in Detail", 2012). <veneer/normal_map.glsl> does the same
 * while drawing. */
#pragma once

#include "image/image.h"

typedef struct blend_desc {
    /* Both are tangent-space maps with a standard encoding, and with the same green convention. */
    const image *base, *detail;
    double repeat;   /* how many times the detail repeats across the base, from its lower left */
    double strength; /* scales the detail's X and Y */
} blend_desc;

/* Fills the pixels of `result`, whose size and type the caller chooses. It keeps the base's alpha,
 * and the black background of a bake. Detail that is finer than a texel is averaged. */
bool blend_maps(const blend_desc *desc, image *result, veneer_error *error);
