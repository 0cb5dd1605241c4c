/* Within bake/: smoothing the noise of traced occlusion, and writing it to the maps. */
#pragma once

#include "bake/raw.h"

/* BAKE_OCCLUSION and BAKE_ORM hold the high-poly's own occlusion map so far. This darkens them to
 * the traced occlusion, where that is darker. */
void occlusion_write_maps(const bake_desc *desc, const raw_maps *raw, bake_result *result);
