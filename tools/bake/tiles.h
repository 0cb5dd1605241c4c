/* Within bake/: tracing all the texels of one image, in square tiles, on all processors. */
#pragma once

#include "bake/texel.h"

/* `triangles` has one for each of the layout's facets. Fails only if the desc's shader does. */
bool tiles_bake(const texel_context *context, const laid_triangle *triangles, veneer_error *error);
