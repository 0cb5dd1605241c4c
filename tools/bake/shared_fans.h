/* Within bake/: occlusion for the smooth texels of a block. Texels whose fans are turned alike are
 * traced together, so that each packet holds rays that run side by side. */
#pragma once

#include "bake/centres.h"

/* Traces all the rays of `directions` from each smooth centre, and sets its `around`. Returns false
 * and traces nothing if that would save no time. */
bool shared_fans_trace(const bake_desc *desc, const hemisphere *directions, int left, int top,
                       centre_grid *grid);
