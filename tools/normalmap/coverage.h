/* Whether a map's content fills its mesh's UV islands, and is padded beyond them. */
#pragma once

#include "normalmap/reading.h"

/* Shares are of the model's surface. */
typedef struct map_coverage {
    float background[4];   /* the commonest colour outside the islands */
    double unpadded_share; /* near borders that touch the background; zero if most are padded */
    double blank_share, backward_share;
    /* Exactly flat behind a sudden edge, where a bake would have corrected the mesh's normals. */
    double hole_share;
    /* The density of straight steps inside the islands, divided by that outside them. A map has
     * such steps where the padding of two islands meets, so this is small on its own mesh. */
    double steps_inside;
    /* The picture tiles, or the mesh repeats it, so there is no reason for its seams to close. */
    bool is_tiling;
} map_coverage;

map_coverage coverage_measure(const map_reading *map, size_t sample_count);

/* These two say where the faults lie. */
bool coverage_lacks_padding(const map_reading *map, const map_coverage *found, int x, int y);
bool coverage_is_miss(const map_reading *map, const map_coverage *found, int x, int y);
