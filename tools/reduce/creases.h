/* Chooses the low-poly's hard edges and UV seams, which depend on each other. */
#pragma once

#include "reduce/samples.h"
#include "unwrap/unwrap.h"

/* Gives the low-poly normals, and UVs for a map of that size. The samples are matched with it. */
bool shade_and_unwrap(mesh *low, const sample_list *samples, int size, unwrap_report *report,
                      veneer_error *error);
