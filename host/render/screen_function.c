#include "render/screen_function.h"

#include "render/screen_pass.h"
#include "render/uniform_blocks.h"

static const output_code code = {.file = "screen/function.glsl"};

const variant *screen_function_program(scene_renderer *gpu, variant_set *function, uint32_t flags,
                                       veneer_error *error) {
    return variants_get(&gpu->programs.shaders, function, (variant_key){&code, .flags = flags},
                        error);
}

bool screen_function_assemble(scene_renderer *gpu, const variant_set *function, uint32_t flags,
                              gpu_stage kind, shader_stage *stage, veneer_error *error) {
    return variants_assemble(&gpu->programs.shaders, function, (variant_key){&code, .flags = flags},
                             kind, stage, error);
}

bool screen_function_run(const frame *current, const screen_function *call, veneer_error *error) {
    material_instance *material = current->scene->materials.items[call->material];
    const material_binding *binding = &current->gpu->bindings.items[call->material];
    gpu_program_use(call->program->program);
    if (!material_bind(&material->running, &current->camera.view, call->time, error) ||
        !material_binding_use(binding, material, call->program, error))
        return false;
    const gpu_target_desc *size = &call->target->desc;
    const screen_pass pass = {
        .target = call->target,
        .raster.depth_test = VENEER_DEPTH_ALWAYS,
        .params = {SCREEN_FLOAT("vn_seconds", call->time),
                   SCREEN_FLOAT("vn_step", call->step),
                   {"vn_camera", current->camera.view.position, 3},
                   {"vn_target_size", (float[]){(float)size->width, (float)size->height}, 2}},
    };
    view_block_bind(&current->shared->camera_block, 0);
    screen_pass_submit(current->shared, call->program, &pass);
    current->own->stats.draw_calls++;
    return true;
}
