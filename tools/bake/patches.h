/* Reading a model's own material for a texel's samples.
 *
 * A patch is those of a texel's samples that lie side by side on one part, with no UV seam between
 * them. Textures are read once for each patch, at its middle, so supersampling adds no blur. */
#pragma once

#include "bake/material.h"

typedef struct material_patch {
    ray_hit first; /* its first sample */
    int count;
    /* Sums over the samples. */
    vector normal, tangent;
    double handedness, color[4], uvs[2][2];
    /* For each UV set, how far one texel right and one texel down move the UVs. */
    double uv_steps[2][2][2];
} material_patch;

/* Starts a patch with one sample. `steps` are the texel's two sides in the world. */
void patch_begin(const material_set *set, const ray_hit *hit, vector normal, const vector steps[2],
                 material_patch *patch);
/* Adds a sample, unless it lies apart from the patch's others. */
bool patch_extend(const material_set *set, const ray_hit *hit, vector normal,
                  material_patch *patch);
/* `share` is how much of the texel's area the patch covers. */
material_value patch_evaluate(const material_set *set, const material_patch *patch, double share);
