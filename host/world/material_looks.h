/* How a material looks on the whole, guessed from its parameters' roles without running its
 * shaders. */
#pragma once

#include "world/material_passes.h"

/* What is inside solid glass or a liquid. All zeros mean that the material has no volume. */
typedef struct material_interior {
    float extinction[3]; /* Beer's, for a unit of distance in the world */
    float ior, dispersion;
    float roughness; /* of its surface */
} material_interior;

/* It is compared as bytes. */
typedef struct material_looks {
    float albedo[3], emission[3];
    float roughness; /* of its sharpest reflection; infinite if it reflects nothing */
    float metallic;
    material_interior interior;
} material_looks;

/* `textures` has the asset of each parameter, or NULL. */
material_looks material_looks_guess(const veneer_material *material, asset *const *textures,
                                    const material_passes *passes);
