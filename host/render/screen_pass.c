#include "render/screen_pass.h"

#include "gpu/compute.h"
#include "render/uniform_blocks.h"

#include <assert.h>

void screen_pass_add_input(screen_pass *pass, const char *name, gpu_texture texture) {
    size_t count = 0;
    while (count < COUNT_OF(pass->inputs) && pass->inputs[count].name)
        count++;
    assert(count < COUNT_OF(pass->inputs));
    pass->inputs[count] = (screen_input){name, .texture = texture};
}

void screen_pass_add_param(screen_pass *pass, screen_param param) {
    size_t count = 0;
    while (count < COUNT_OF(pass->params) && pass->params[count].name)
        count++;
    assert(count < COUNT_OF(pass->params));
    pass->params[count] = param;
}

const variant *screen_pass_program(const frame *current, host_program which, veneer_error *error) {
    variant_key key = current->screen_key;
    /* The ground is lit as materials are, and has shadows even if they have none. */
    if (which == PROGRAM_GROUND) {
        key = current->key;
        key.flags |= current->shadow_flags;
    }
    /* Paths take the shadows of lights, and find the sky's for themselves. */
    if (which == PROGRAM_OCCLUSION_TRACE && frame_traces_paths(current)) {
        key = current->key;
        key.flags =
            (key.flags | VARIANT_SHADOWS | VARIANT_TRACES_PATHS) & ~(uint32_t)VARIANT_OCCLUSION;
    }
    key.flags &= ~(uint32_t)VARIANTS_OF_SEEN_SURFACES;
    if (which == PROGRAM_REFLECTION_PACK)
        key.flags |= current->key.flags & VARIANT_SAMPLES_SKY;
    if (which == PROGRAM_LIST_COMPOSE && current->gpu->any_reads_scene)
        key.flags |= VARIANT_HAS_SCENE_COPY;
    return host_program_get(&current->gpu->programs, which, key, error);
}

/* A variant may have no use for some of the inputs and parameters. */
void screen_pass_submit(veneer_renderer *renderer, const variant *program,
                        const screen_pass *pass) {
    if (pass->target)
        gpu_target_bind(pass->target);
    if (pass->viewport)
        gpu_viewport(pass->viewport);
    gpu_program_use(program->program);
    for (int unit = 0; unit < (int)COUNT_OF(pass->inputs) && pass->inputs[unit].name; unit++) {
        const screen_input *input = &pass->inputs[unit];
        gpu_uniform *uniform = gpu_program_uniform(program->program, input->name);
        if (!uniform)
            continue;
        gpu_uniform_set_unit(uniform, unit);
        gpu_texture_bind(unit, input->texture,
                         input->sampler.name ? input->sampler
                                             : samplers_exact(&renderer->samplers));
    }
    for (size_t i = 0; i < COUNT_OF(pass->params) && pass->params[i].name; i++)
        gpu_uniform_set(gpu_program_uniform(program->program, pass->params[i].name),
                        pass->params[i].values, pass->params[i].count);
    if (host_program_is_compute(pass->program)) {
        gpu_compute_fill(pass->target);
        return;
    }
    gpu_layout_use(renderer->no_vertices);
    gpu_raster_set(pass->raster);
    gpu_draw_unindexed(pass->shape, pass->vertex_count ? pass->vertex_count : 3, 0);
}

bool screen_pass_run(const frame *current, const screen_pass *pass, veneer_error *error) {
    const variant *program = screen_pass_program(current, pass->program, error);
    if (!program)
        return false;
    view_block_bind(&current->shared->camera_block, 0);
    screen_pass_submit(current->shared, program, pass);
    current->own->stats.draw_calls++;
    return true;
}
