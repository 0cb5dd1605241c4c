/* Equirectangular maps in floating point, and resizing them. */
#pragma once

#include "base/error.h"

#include <math.h>

/* Red, green and blue, each multiplied by the weight that follows them. */
typedef float panorama_texel __attribute__((vector_size(16)));

/* Twice as wide as high. The top row is toward +Y, the middle column toward +X, and +Z lies to the
 * right of that. */
typedef struct panorama {
    int width, height;
    panorama_texel *texels; /* from malloc */
} panorama;

/* Texels in any layout, read a row at a time from any thread. */
typedef struct panorama_source {
    int width, height;
    const void *user;
    void (*read_row)(const void *user, int y, panorama_texel *row);
} panorama_source;

/* The angle from +Y of the middle of a row. */
static inline double panorama_polar_radians(int y, int height) {
    return M_PI * (y + 0.5) / height;
}

/* Zeroed. */
bool panorama_create(int width, panorama *made, veneer_error *error);
void panorama_free(panorama *map);

panorama_source panorama_as_source(const panorama *map);
/* Adds the source to `target`, whatever their sizes, through a tent filter. That is bilinear when
 * it enlarges, and keeps each light's centre of mass when it shrinks. */
void panorama_add(panorama *target, const panorama_source *source);
/* Gives each texel its solid angle as its weight, up to a factor that all widths share. */
void panorama_weigh(panorama *map);
