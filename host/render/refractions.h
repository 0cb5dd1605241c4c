/* Traced refraction through solid glass and liquids.
 *
 * A path starts at the nearest volume in each pixel, and goes from surface to surface until it
 * meets something solid. The host turns it at each of them, by the roles of the material's
 * parameters. vn_shade_pbr takes what it finds in place of the scene's copy. The sets that refine
 * keep a running mean of that. */
#pragma once

#include "render/renderer.h"

/* A pass, after the scene's copy: finds it, and binds it for materials' programs. */
bool refractions_draw(const frame *current, veneer_error *error);
