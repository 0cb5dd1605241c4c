/* Normals from a height map, whose heights are a picture's brightness. */
#pragma once

#include "image/image.h"
#include "mesh/vector.h"

typedef struct relief {
    const image *picture;
    double depth_in_texels;
    bool tiles[2]; /* whether the picture tiles across, and down */
} relief;

/* `depth` is the height of white above black, in widths of the picture. */
relief relief_of(const image *picture, double depth);
/* Green points up, as in OpenGL. */
vector relief_normal(const relief *surface, int x, int y);
