/* Measures a mesh's UVs by brute force, with none of the unwrapper's own geometry. */
#pragma once

#include "mesh/mesh.h"

typedef struct layout_figures {
    uint32_t island_count;
    double coverage;
    double stretch;   /* Sander's L2 stretch, where 1 is none */
    double least_gap; /* between two islands, in UV units */
} layout_figures;

/* Fails the test if a UV is outside the unit square, or a triangle is flipped, has no UV area
 * though it has a real one, or overlaps another. */
layout_figures check_layout(const mesh *shape);
