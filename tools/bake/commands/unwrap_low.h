/* Within `veneer bake`: new UVs for a low-poly that is written out with its maps. */
#pragma once

#include "bake/commands/job.h"

/* Unwraps the parts that have no UVs, or UVs that have no area, tile or stack unlike triangles,
 * into one square. */
bool bake_unwrap_low(bake_job *job, veneer_error *error);
