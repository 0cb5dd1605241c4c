/* Whether a map was baked with its mesh's quads split along their other diagonals. */
#pragma once

#include "normalmap/reference.h"

/* The share of the surface that lies in quads that would match the reference clearly better if they
 * were split the other way. The map must be a tangent-space one. */
double triangulation_mismatch_share(const map_reading *map, const map_reference *reference,
                                    chart_flips flips);
