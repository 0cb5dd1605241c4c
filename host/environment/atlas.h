/* Panoramas packed as shaders/host/environment.glsl reads them.
 *
 * Each is a tile with a border of one texel that continues it around the sphere, so plain bilinear
 * filtering shows no seam. Unlike mip levels, tiles need not keep halving; unlike a cube map, they
 * take a software driver little time to compile. */
#pragma once

#include "environment/filter.h"

/* Of an atlas of filtered levels. */
enum { ATLAS_WIDTH = FILTER_WIDEST + 2, ATLAS_HEIGHT = 912 };

typedef struct environment_atlas {
    int width, height;
    bool floats;  /* RGBA floats, for light too bright for RGB9E5 words */
    void *texels; /* from malloc */
} environment_atlas;

bool atlas_of_levels(const filtered_levels *filtered, environment_atlas *made, veneer_error *error);
/* One tile, placed as level 0 is. */
bool atlas_of_one(const panorama *map, bool floats, environment_atlas *made, veneer_error *error);

/* Of level 0, counted from the panorama's top left. */
panorama_texel atlas_texel(const environment_atlas *atlas, int x, int y);
