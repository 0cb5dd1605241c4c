#include "render/rays/hit_pass.h"

#include "render/material_use.h"
#include "render/uniform_blocks.h"

bool hit_pass_run(const frame *current, const hit_pass *pass, veneer_error *error) {
    const draw call = {
        .material = pass->material, .pass = pass->steps, .format = VERTICES_WITH_EXTRAS};
    const variant *program = material_find_program(current, pass->writes, &call, error);
    if (!program)
        return false;
    gpu_program_use(program->program);
    if (!material_set_uniforms(current, pass->writes, &call, program, pass->dependencies, error))
        return false;
    *pass->dependencies |= pass->steps->shape_follows_view ? DEPENDS_ON_CAMERA : 0;
    view_block_bind(&current->shared->camera_block, 0);
    screen_pass_submit(
        current->shared, program,
        &(screen_pass){.raster = pass->raster, .params = {pass->params[0], pass->params[1]}});
    current->own->stats.draw_calls++;
    return true;
}
