/* How much of a model each repair of its map would visibly change, which is how much the fault
 * spoils. Each repair is applied to a sample of the texels. */
#pragma once

#include "normalmap/orientation.h"

/* Shares of the model's surface, or of the picture if there is no mesh. */
typedef struct spoiled_shares {
    double encoding, mirroring, basis;
    double lengths; /* where the vectors are over a tenth too long or too short */
    double flips[FLIP_COUNT];
    double directx_charts; /* the part of flips[FLIP_GREEN] that lies in those charts */
} spoiled_shares;

/* The map's `layout` may be NULL, and so may `directx_charts`. The map's picture is the one after
 * `mirroring`. It leaves `basis` zero. */
spoiled_shares spoiled_measure(const map_reading *map, map_mirroring mirroring,
                               const bool *directx_charts);
/* For a tangent-space map that was baked for this basis. */
double spoiled_by_basis(const map_reading *map, map_basis basis);
