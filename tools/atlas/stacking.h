/* Triangles of one part that share texels without being copies of each other, as they do on a trim
 * sheet or a palette. A map that is baked for one of them is wrong for the others. */
#pragma once

#include "atlas/layout.h"

/* In the part's own units. */
typedef struct stacking {
    double area, spoiled_area;
} stacking;

/* Adds to `parts`, which has an item for each of the layout's parts. */
void stacking_measure(const atlas *layout, stacking *parts);
/* Whether enough of the part is spoiled to matter. */
bool stacking_spoils(stacking part);
