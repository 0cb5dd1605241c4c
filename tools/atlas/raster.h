/* Rasterising an atlas's facets. */
#pragma once

#include "atlas/layout.h"

/* Calls `visit` for each texel whose centre the facet holds. Coordinates wrap around. */
void atlas_scan(const atlas *layout, uint32_t index,
                void (*visit)(void *user, uint32_t index, int x, int y), void *user);

/* For atlas.c: fills `owners` and what follows it. `conservative` is for atlas_build_for_bake. */
bool raster_fill(atlas *layout, bool conservative, veneer_error *error);
