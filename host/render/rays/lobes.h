/* What glossy surfaces reflect, and what volumes refract, as a texture for their materials.
 *
 * 1. The objects are drawn, and each pixel records its lobe and one ray within that.
 * 2. render/rays/hits.h finds the light that comes back along each ray.
 * 3. Where the lobe is wide, the rays of neighbouring pixels are joined by a blur. */
#pragma once

#include "render/object_pass.h"
#include "render/rays/hits.h"

/* For one layer of objects that are listed already. `result` is one of the renderer's lobe_targets,
 * and gets the texels of shaders/host/reflection_texel.glsl. */
bool lobes_trace(const frame *current, object_pass *objects, surface_layer layer,
                 const ray_kind *kind, gpu_target *result, veneer_error *error);
void lobes_destroy(lobe_targets *targets);
