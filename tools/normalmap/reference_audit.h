/* Checking the reference bake itself, so that a map does not pass by making the baker's own
 * mistake.
 *
 * The audit shares none of the baker's choices of distance, direction or layer. It looks straight
 * down on the low-poly from far outside, as a viewer would, for pieces of the high-poly that the
 * bake does not show. */
#pragma once

#include "bake/projection.h"
#include "normalmap/reference.h"

/* Draws those pieces into the reference, and marks them as unbaked. `parts` gives the rig's number
 * for each of the layout's parts, and `reached` says which of the rig's shells the bake shows. */
bool reference_audit(const projection *rig, const atlas *layout, const uint32_t *parts,
                     const bool *reached, map_reference *reference, veneer_error *error);
