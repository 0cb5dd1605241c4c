/* Within bake/: one texel, from its samples to its value in each map. */
#pragma once

#include "bake/desc.h"
#include "bake/hemisphere.h"

typedef struct texel {
    int x, y;
    const facet *owner;
    double centre[2];          /* from atlas_place */
    int samples, hits, misses; /* the back of a face is both a hit and a miss */
    vector sums[BAKE_MAP_COUNT];
} texel;

/* The point of the low-poly at an offset from the centre, in texels. */
low_point texel_point(const bake_desc *desc, const texel *at, double right, double down);
/* Adds what one sample found. */
void texel_add(const bake_desc *desc, const hemisphere *around, texel *at, const high_point *found);
/* Writes it to each of the maps. Returns false if its height was out of range. */
bool texel_store(const bake_desc *desc, const texel *at, image maps[BAKE_MAP_COUNT]);
