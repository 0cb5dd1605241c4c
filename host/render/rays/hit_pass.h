/* Running a material's fragment steps at points of the ray scene, in a pass over the bound
 * viewport. The output says which point each pixel is, and shaders/host/rays/hit.glsl stands in for
 * the vertex stage. */
#pragma once

#include "render/screen_pass.h"

typedef struct hit_pass {
    const output *writes;
    uint32_t material;
    const material_pass *steps; /* one of its passes */
    raster_state raster;
    screen_param params[2]; /* uniforms of the output's GLSL */
    unsigned *dependencies; /* drawing adds DEPENDS_ON_* to it */
} hit_pass;

bool hit_pass_run(const frame *current, const hit_pass *pass, veneer_error *error);
