/* The patterns of the shipped scenes. Each takes a UV, with V up. */
#pragma once

#include "noise.h"

typedef struct surface {
    triple color;
    float height; /* in widths of the image; on the sphere, in radii */
    float gloss;
} surface;

typedef surface pattern(float u, float v);

/* These tile. */
pattern bricks, tiles, weave;
/* From the mortar, at height 0, to the highest brick. scenes/parallax.json has this `depth`. */
#define BRICK_DEPTH 0.025f

/* These wrap the built-in sphere. */
pattern marble, mosaic;
triple sphere_direction(float u, float v);

/* Only its colour is used. */
pattern pearl_matcap;
