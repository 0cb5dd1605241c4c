#include "render/draw_objects.h"

#include "render/screen.h"

#include <string.h>

static draw_selection selection_for(int output) {
    switch (output) {
    case VENEER_CHANNEL_COLOR:
    case VENEER_CHANNEL_INVALID:
        return DRAW_ALL_PASSES;
    case OUTPUT_RECEIVERS:
        return DRAW_RECEIVERS;
    case OUTPUT_CASTERS:
        return DRAW_CASTERS;
    case OUTPUT_OCCLUDERS:
    case OUTPUT_BOUNCE:
        return DRAW_OCCLUDERS;
    default:
        return DRAW_SURFACES;
    }
}

bool objects_list(const frame *current, const view *through, veneer_error *error) {
    const draw_request wanted = {
        current->scene, &current->gpu->meshes,          current->gpu->material_ranks.items,
        &through->seen, selection_for(through->output), through->leeway};
    return draw_list_build(through->list, &wanted, error);
}

/* Most outputs beyond the channels need only the shape of a surface. */
static bool is_plain(const frame *current, const draw *each, int output) {
    return output >= VENEER_CHANNEL_COUNT && output != OUTPUT_BOUNCE &&
           !current->scene->materials.items[each->material]->shapes;
}

static const variant *program_for(const frame *current, const draw *each, int output,
                                  veneer_error *error) {
    program_library *library = &current->gpu->programs;
    bool plain = is_plain(current, each, output);
    variant_key key = plain ? (variant_key){0} : current->key;
    /* One program fewer to start: with no colour to write to, the occluders' gives only depth. */
    key.output = (uint8_t)(plain && output == OUTPUT_CASTERS ? OUTPUT_OCCLUDERS : output);
    key.flags |= each->extras ? VARIANT_EXTRAS : 0;
    key.flags |= each->deformed ? VARIANT_DEFORMED : 0;
    if (output != VENEER_CHANNEL_COLOR && output != OUTPUT_BOUNCE)
        key.flags &= ~(uint32_t)(VARIANT_SHADOWS | VARIANT_OCCLUSION);
    return variants_get(
        &library->shaders,
        plain ? screen_programs(library, PROGRAM_PLAIN_SURFACE)
              : current->gpu->bindings.items[each->material].programs[each->pass->index],
        key, error);
}

bool objects_compile(const frame *current, veneer_error *error) {
    const veneer_scene *scene = current->scene;
    for (uint32_t i = 0; i < scene->primitives.count; i++) {
        const material_instance *material = world_material(scene, i);
        for (uint32_t p = 0; scene->primitives.items[i].object_count && p < material->pass_count;
             p++) {
            const draw each = {scene->primitives.items[i].material, &material->passes[p],
                               .extras = current->gpu->meshes.ranges.items[i].extras,
                               .deformed = scene->primitives.items[i].deformed};
            if (!program_for(current, &each, current->key.output, error))
                return false;
        }
    }
    return true;
}

/* A different colour for every number below 2^24, and far apart for neighbours. */
static void color_of_number(uint32_t number, float color[3]) {
    uint32_t bits = (number + 1) * 0x9e5cd3u;
    for (int i = 0; i < 3; i++)
        color[i] = (float)(bits >> (16 - 8 * i) & 255) / 255;
}

static bool use_material(const frame *current, const draw *each, const variant *program,
                         veneer_error *error) {
    frame_stats *stats = &current->scene->last_frame;
    material_instance *material = current->scene->materials.items[each->material];
    material_binding *binding = &current->gpu->bindings.items[each->material];
    if (binding->bound_in_frame != stats->number &&
        !material_bind(&material->running, &current->unjittered.view, current->wanted->time, error))
        return false;
    binding->bound_in_frame = stats->number;
    stats->animated |= material->running.used_time || program->seconds;
    gpu_uniform_set(program->seconds, &(float){(float)current->wanted->time}, 1);
    float cutoff = each->pass->masked       ? material->state.alpha_cutoff
                   : each->pass->solid_only ? 0.998f
                                            : 0;
    gpu_uniform_set(program->alpha_cutoff, &cutoff, 1);
    gpu_uniform_set(program->repeats, &(float){(float)each->pass->repeats}, 1);
    return material_binding_use(binding, material, program, error);
}

static void set_host_uniforms(const frame *current, const view *through, const draw *each,
                              const variant *program) {
    float color[3];
    if (through->output == OUTPUT_OCCLUDERS)
        glm_vec3_copy(current->scene->materials.items[each->material]->albedo, color);
    else
        color_of_number(each->material, color);
    gpu_uniform_set(program->material_color, color, 3);
    gpu_uniform_set(program->node_sign, &(float){each->mirrored ? -1 : 1}, 1);
    gpu_uniform_set(program->light_clip_from_world, through->seen.view.clip_from_world, 16);
}

static raster_state raster_for(const frame *current, const view *through, const draw *each) {
    int output = through->output;
    raster_state raster = each->pass->raster;
    raster.clockwise = each->mirrored != through->seen.mirrored;
    if (output == VENEER_CHANNEL_COLOR)
        return raster;
    /* Light does not pass through the back of a face. A vertex step may stray beyond the bounds. */
    if (output == OUTPUT_CASTERS || output == OUTPUT_OCCLUDERS)
        return (raster_state){.cull = each->skips_backs ? VENEER_CULL_BACK : VENEER_CULL_NONE,
                              .clockwise = raster.clockwise,
                              .depth_write = true,
                              .depth_clamp = through->seen.view.orthographic};
    /* It is the view from the sky, but of the faces that are turned away from it. */
    if (output == OUTPUT_BOUNCE)
        return (raster_state){.cull = raster.cull,
                              .clockwise = !raster.clockwise,
                              .depth_test = VENEER_DEPTH_ALWAYS,
                              .depth_clamp = true};
    if (output == OUTPUT_EDGES)
        return (raster_state){.cull = raster.cull,
                              .blend = VENEER_BLEND_ALPHA,
                              .clockwise = raster.clockwise,
                              .edges = true,
                              .depth_offset = 4,
                              .depth_offset_slope = 1};
    /* What is invalid in one pass stays so under the next. */
    bool is_later = output == VENEER_CHANNEL_INVALID &&
                    each->pass != current->scene->materials.items[each->material]->passes;
    raster.blend = is_later ? VENEER_BLEND_ADD : VENEER_BLEND_OPAQUE;
    raster.depth_write |= !is_later;
    return raster;
}

/* An unsorted object's far side still goes under its near side. */
static bool has_two_layers(const draw *each, raster_state raster) {
    return !each->sorted && !each->pass->solid_only && raster.cull == VENEER_CULL_NONE &&
           each->pass->repeats == 1 && !raster.edges &&
           (raster.blend == VENEER_BLEND_ALPHA || raster.blend == VENEER_BLEND_PREMULTIPLIED);
}

static uint32_t submit_backs_then_fronts(const draw_list *list, const draw *each,
                                         raster_state *raster) {
    for (uint32_t i = 0; i < 2 * each->command_count; i++) {
        raster->cull = i % 2 ? VENEER_CULL_BACK : VENEER_CULL_FRONT;
        gpu_raster_set(*raster);
        draw_list_submit(list, GPU_TRIANGLES, each->first_command + i / 2, 1);
    }
    return 2 * each->command_count;
}

/* Most draws share their program, layout and state with the one before. */
bool objects_draw(const frame *current, const view *through, size_t first, size_t end,
                  veneer_error *error) {
    const draw_list *list = through->list;
    int output = through->output;
    const variant *program = NULL;
    raster_state held = {0};
    for (size_t i = first; i < end; i++) {
        const draw *each = &list->draws.items[i];
        const variant *needed = program_for(current, each, output, error);
        if (!needed)
            return false;
        if (needed != program)
            gpu_program_use((program = needed)->program);
        if (!is_plain(current, each, output) && !use_material(current, each, program, error))
            return false;
        set_host_uniforms(current, through, each, program);
        const mesh_store *store = &current->gpu->meshes.stores[each->extras];
        if (i == first || each->extras != each[-1].extras)
            gpu_layout_use(store->layout);
        if (each->sorted)
            gpu_layout_set_indices(store->layout, &list->triangles.indices);
        raster_state raster = raster_for(current, through, each);
        if (i == first || memcmp((char *)&raster, (char *)&held, sizeof held) != 0)
            gpu_raster_set(held = raster);
        if (has_two_layers(each, raster)) {
            current->scene->last_frame.draw_calls += submit_backs_then_fronts(list, each, &held);
        } else {
            draw_list_submit(list, GPU_TRIANGLES, each->first_command, each->command_count);
            current->scene->last_frame.draw_calls++;
        }
        if (each->sorted)
            gpu_layout_set_indices(store->layout, &store->indices);
    }
    return true;
}
