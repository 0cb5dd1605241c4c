/* Readying the program of one draw: which variant it takes, and that variant's uniforms. */
#pragma once

#include "render/renderer.h"

/* Compiles the variant the first time. */
const variant *material_find_program(const frame *current, const output *writes, const draw *call,
                                     veneer_error *error);

/* How the frame's channel draws one pass of the object `index`, which is not hidden. */
draw material_describe_draw(const frame *current, uint32_t index, const material_pass *pass);
/* The text of one stage of that draw's program. Free it either way. */
bool material_assemble(const frame *current, const draw *call, gpu_stage kind, shader_stage *stage,
                       veneer_error *error);

/* Gives the program in use its uniforms and textures. The plugin's `bind` runs first, once in each
 * frame. Adds what the result depends on to `dependencies`, as DEPENDS_ON_*. */
bool material_set_uniforms(const frame *current, const output *writes, const draw *call,
                           const variant *program, unsigned *dependencies, veneer_error *error);
