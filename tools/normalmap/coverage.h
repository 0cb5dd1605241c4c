/* How a map's content lies against its mesh's islands. */
#pragma once

#include "normalmap/reading.h"

typedef struct coverage {
    float background[4]; /* the commonest colour outside the islands */
    /* Of the islands' borders that differ from the background, the share that touch it. */
    double unpadded;
    /* Shares of the islands' texels. */
    double blank, backward;
    double holes; /* exactly flat, behind a cliff, where the mesh's normals need correcting */
    /* How dense steps in the map are inside the islands, over how dense they are outside. A map
     * steps where its own islands' padding meets, so this is small on its own mesh. */
    double steps_inside;
    /* The map repeats, or the mesh repeats it, so nothing says that its seams should close. */
    bool is_material;
} coverage;

coverage coverage_measure(const map_reading *map);

/* These say where the faults lie. */
bool coverage_lacks_padding(const map_reading *map, const coverage *found, int x, int y);
bool coverage_is_miss(const map_reading *map, const coverage *found, int x, int y);
