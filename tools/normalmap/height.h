/* A picture's brightness as a relief. */
#pragma once

#include "image/image.h"
#include "mesh/vector.h"

typedef struct relief {
    const image *picture;
    double depth_in_texels;
    bool tiles[2]; /* across and down */
} relief;

/* `depth` is that of white over black, in widths of the picture. */
relief relief_of(const image *picture, double depth);
/* With green as OpenGL's. */
vector relief_normal(const relief *surface, int x, int y);
