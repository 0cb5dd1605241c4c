#include "render/object_pass.h"

#include "render/material_use.h"
#include "render/timing.h"
#include "render/uniform_blocks.h"

#include <string.h>

object_pass object_pass_of_camera(const frame *current, const output *writes, draw_list *list) {
    return (object_pass){.writes = writes,
                         .seen = &current->jittered,
                         .view_blocks = &current->shared->camera_block,
                         .list = list};
}

static draw_request request_for(const frame *current, const object_pass *pass) {
    return (draw_request){.scene = current->scene,
                          .meshes = &current->gpu->meshes,
                          .material_ranks = current->gpu->material_ranks.items,
                          .seen = pass->seen,
                          .writes = pass->writes,
                          .max_lod_error = pass->max_lod_error};
}

bool object_pass_list(const frame *current, const object_pass *pass, veneer_error *error) {
    const draw_request wanted = request_for(current, pass);
    return draw_list_build(pass->list, &wanted, error);
}

bool object_pass_compile(const frame *current, const output *writes, veneer_error *error) {
    const draw_request wanted =
        request_for(current, &(object_pass){.writes = writes, .seen = &current->camera});
    for (uint32_t i = 0; i < current->scene->primitives.count; i++) {
        if (!current->scene->primitives.items[i].object_count)
            continue;
        const batch_kind kind = {.primitive = i};
        pass_span passes = draw_passes_of(&wanted, kind);
        for (const material_pass *pass = passes.first; pass < passes.end; pass++) {
            const draw call = draw_describe(&wanted, kind, pass);
            if (!draw_skips_pass(&wanted, pass) &&
                !material_find_program(current, writes, &call, error))
                return false;
        }
    }
    return true;
}

/* Most draws share their program, vertex layout and raster state with the draw before. */
bool object_pass_draw(const frame *current, object_pass *pass, size_t first, size_t end,
                      veneer_error *error) {
    const draw_list *list = pass->list;
    const variant *program = NULL;
    raster_state held = {0};
    view_block_bind(pass->view_blocks, pass->view_index);
    for (size_t i = first; i < end; i++) {
        const draw *call = &list->draws.items[i];
        timing_begin_material(current, call->shares_program ? VENEER_NONE : call->material);
        const variant *needed = material_find_program(current, pass->writes, call, error);
        if (!needed)
            return false;
        if (needed != program)
            gpu_program_use((program = needed)->program);
        if (!material_set_uniforms(current, pass->writes, call, program, &pass->dependencies,
                                   error))
            return false;
        if (i == first || memcmp((const char *)&call->raster, (char *)&held, sizeof held) != 0)
            gpu_raster_set(held = call->raster);

        const mesh_store *store = &current->gpu->meshes.stores[call->format];
        if (i == first || call->format != call[-1].format)
            gpu_layout_use(store->layout);
        draw_list_submit(list, call, call->first_command, call->command_count);
        current->own->stats.draw_calls++;
    }
    timing_begin_material(current, VENEER_NONE);
    return true;
}

bool object_pass_draw_layer(const frame *current, object_pass *pass, surface_layer layer,
                            veneer_error *error) {
    const size_t starts[] = {0, pass->list->opaque_count, pass->list->draws.count};
    return object_pass_draw(current, pass, starts[layer], starts[layer + 1], error);
}

bool object_pass_run(const frame *current, object_pass *pass, veneer_error *error) {
    return object_pass_list(current, pass, error) &&
           object_pass_draw(current, pass, 0, pass->list->draws.count, error);
}
