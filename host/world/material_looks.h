/* How a material looks on the whole, guessed from its parameters' roles without running its
 * shaders. */
#pragma once

#include "world/material_passes.h"

/* It is compared as bytes. */
typedef struct material_looks {
    float albedo[3], emission[3];
    float roughness; /* of its sharpest reflection; infinite if it reflects nothing */
} material_looks;

/* `textures` has the asset of each parameter, or NULL. */
material_looks material_looks_guess(const veneer_material *material, asset *const *textures,
                                    const material_passes *passes);
