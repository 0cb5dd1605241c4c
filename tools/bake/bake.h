/* Baking maps of a high-poly onto the low-poly parts that share one image. */
#pragma once

#include "bake/desc.h"

/* Ending with NULL. */
extern const char *const bake_map_names[BAKE_MAP_COUNT + 1];

enum { MISS_CELLS = 8 };

/* The misses in one cell of a grid over the map. */
typedef struct miss_cell {
    size_t count;
    int x, y;      /* a texel that has one */
    uint32_t part; /* which is on this of the rig's low-poly parts */
} miss_cell;

typedef struct bake_counts {
    size_t rays, missed, behind; /* `behind` are among `missed` */
    size_t clipped;              /* texels whose height is out of range */
} bake_counts;

typedef struct bake_result {
    image maps[BAKE_MAP_COUNT];
    bake_counts counts;
    miss_cell misses[MISS_CELLS * MISS_CELLS];
} bake_result;

/* Where none of a texel's rays meets a face, it shows the low-poly itself. The result is the same
 * on any number of processors. Free it either way. */
bool bake_maps(const bake_desc *desc, bake_result *result, veneer_error *error);
void bake_result_free(bake_result *result);
