/* Readying the program of one draw: which variant it takes, and that variant's uniforms. */
#pragma once

#include "render/renderer.h"

/* Compiles the variant the first time. */
const variant *material_find_program(const frame *current, const output *writes, const draw *call,
                                     veneer_error *error);

/* Gives the program in use its uniforms and textures. The plugin's `bind` runs first, once in each
 * frame. Adds what the result depends on to `dependencies`, as DEPENDS_ON_*. */
bool material_set_uniforms(const frame *current, const output *writes, const draw *call,
                           const variant *program, unsigned *dependencies, veneer_error *error);
