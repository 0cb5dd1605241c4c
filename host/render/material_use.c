#include "render/material_use.h"

static variant_key key_of(const frame *current, const output *writes, const draw *call) {
    /* The shared program shades nothing, so one variant serves under any lights. */
    variant_key key = call->shares_program ? (variant_key){0} : current->key;
    key.output = &writes->code;
    key.flags |= writes->flags | (call->format >= VERTICES_WITH_EXTRAS ? VARIANT_EXTRAS : 0) |
                 (call->deformed ? VARIANT_DEFORMED : 0);
    if (writes->lists_fragments && call->pass->transparent) {
        key.flags |= VARIANT_LISTS_FRAGMENTS | VARIANT_OBJECT_NUMBER;
        key.samples = (uint32_t)current->drawn.samples;
    }
    if (!writes->is_lit)
        key.flags &= ~current->shadow_flags;
    if (!(writes->flags & VARIANT_HAS_SCENE_COPY))
        key.flags &= ~(uint32_t)VARIANTS_OF_SEEN_SURFACES;
    if (writes->flags & VARIANT_HITS && call->pass->needs_rasteriser)
        key.flags |= VARIANT_NO_FRAGMENT_STEPS;
    if (writes->flags & VARIANT_TEST_LIGHT)
        return (variant_key){&writes->code,
                             key.flags &
                                 (writes->flags | VARIANT_EXTRAS | VARIANT_NO_FRAGMENT_STEPS),
                             .directional_lights = 1,
                             .global_lights = 1,
                             .lights = 1,
                             .uniform_lights = 1};
    /* Shadow maps are kept for later frames, so they must not follow one frame's options. */
    if (!writes->is_lit && writes->only_shadow_casters)
        key.flags &= ~(uint32_t)(VARIANT_NO_NORMAL_MAPS | VARIANT_UNCLAMPED);
    return key;
}

static variant_set *variants_of(const frame *current, const draw *call) {
    return current->gpu->bindings.items[call->material].programs[call->pass->index];
}

const variant *material_find_program(const frame *current, const output *writes, const draw *call,
                                     veneer_error *error) {
    variant_key key = key_of(current, writes, call);
    program_library *library = &current->gpu->programs;
    if (call->shares_program)
        return host_program_get(library, PROGRAM_SHARED_SURFACE, key, error);
    return variants_get(&library->shaders, variants_of(current, call), key, error);
}

draw material_describe_draw(const frame *current, uint32_t index, const material_pass *pass) {
    const batches *batched = &current->scene->batched;
    const draw_request request = {.scene = current->scene,
                                  .meshes = &current->gpu->meshes,
                                  .seen = &current->camera,
                                  .writes = current->channel};
    return draw_describe(&request, batched->slots.items[batches_slot_of(batched, index)].kind,
                         pass);
}

bool material_assemble(const frame *current, const draw *call, gpu_stage kind, shader_stage *stage,
                       veneer_error *error) {
    return variants_assemble(&current->gpu->programs.shaders, variants_of(current, call),
                             key_of(current, current->channel, call), kind, stage, error);
}

/* A different colour for every number below 2^24, and far apart for neighbouring numbers. */
static void color_of_number(uint32_t number, float color[3]) {
    uint32_t bits = (number + 1) * 0x9e5cd3u;
    for (int i = 0; i < 3; i++)
        color[i] = (float)(bits >> (16 - 8 * i) & 255) / 255;
}

static bool bind_once(const frame *current, material_instance *material, material_binding *binding,
                      veneer_error *error) {
    uint64_t number = current->own->stats.number;
    if (binding->bound_in_frame != number &&
        !material_bind(&material->running, &current->camera.view, current->wanted->time, error))
        return false;
    binding->bound_in_frame = number;
    return true;
}

/* The linker has dropped the uniforms that this variant has no use for. So a material whose colour
 * alone follows the time does not make its shadow follow it. */
static unsigned dependencies_of(const veneer_material *running, const material_pass *pass,
                                const host_uniforms *uniforms) {
    return (running->used_time || uniforms->seconds ? DEPENDS_ON_TIME : 0) |
           (running->used_view || uniforms->camera ? DEPENDS_ON_CAMERA : 0) |
           (pass->shape_follows_light ? DEPENDS_ON_LIGHTS : 0);
}

bool material_set_uniforms(const frame *current, const output *writes, const draw *call,
                           const variant *program, unsigned *dependencies, veneer_error *error) {
    material_instance *material = current->scene->materials.items[call->material];
    material_binding *binding = &current->gpu->bindings.items[call->material];
    const host_uniforms *uniforms = &program->host;
    float color[3];
    glm_vec3_copy(material->looks.albedo, color);
    if (writes->color == COLOR_OF_NUMBER)
        color_of_number(call->material, color);
    gpu_uniform_set(uniforms->material_color, color, 3);
    gpu_uniform_set(uniforms->node_sign, &(float){call->mirrored ? -1 : 1}, 1);
    if (call->shares_program)
        return true;

    if (!bind_once(current, material, binding, error))
        return false;
    unsigned found = dependencies_of(&material->running, call->pass, uniforms) |
                     (binding->steps_through_time ? DEPENDS_ON_TIME : 0);
    *dependencies |= found;
    current->own->stats.animated |= (found & DEPENDS_ON_TIME) != 0;
    float cutoff = call->pass->masked ? material->state.alpha_cutoff : 0;
    gpu_uniform_set(uniforms->alpha_cutoff, &cutoff, 1);
    gpu_uniform_set(uniforms->seconds, &(float){(float)current->wanted->time}, 1);
    gpu_uniform_set(uniforms->camera, current->camera.view.position, 3);
    gpu_uniform_set(uniforms->repeats, &(float){(float)call->pass->repeats}, 1);
    gpu_uniform_set(uniforms->splits, &(float){(float)call->splits}, 1);
    float displacement = material->running.displacement;
    gpu_uniform_set(uniforms->displacement, &(float){isinf(displacement) ? 0 : displacement}, 1);
    return material_binding_use(binding, material, program, error);
}
