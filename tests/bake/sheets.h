/* OBJ text for small models whose bakes are known. */
#pragma once

#include "normalmap/maps.h"

/* A square from x to x + 1 and y = 0 to 1 that faces +Z, at z = `height + slope * (X - x)`. */
typedef struct sheet {
    double x, height, slope;
    double u[2];   /* at its left and right; V runs from 0 to 1 */
    double margin; /* added on each side, so that a high-poly covers the rays at the border */
} sheet;

const char *sheet_text(sheet square);
/* `veneer bake` with these arguments, which must succeed, and the map in out.png. */
PRINTF_LIKE(1) image baked(const char *pattern, ...);
/* X over Z of a normal map at a place from 0 to 1: minus the surface's slope along U. */
double lean_at(const image *map, double u);
double grey_at(const image *map, double u);
/* A closed box with hard edges. Its top has the UVs of a strip from `u[0]` to `u[1]`, and its other
 * faces have none of the map. */
const char *box_text(vector least, vector most, const double u[2]);
/* A channel, from 0 to 1, at a place from 0 to 1 with V pointing up. */
double channel_at(const image *map, double u, double v, int channel);
