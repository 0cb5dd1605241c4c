#include "render/effects.h"

#include "render/buffers.h"
#include "render/screen_function.h"
#include "render/screen_pass.h"
#include "shader/bindings.h"

uint32_t effects_variant_flags(const frame *current) {
    return VARIANT_HAS_SCENE_COPY | VARIANT_EFFECTS | (current->key.flags & VARIANT_UNCLAMPED);
}

static const variant *effect_program(const frame *current, uint32_t material, veneer_error *error) {
    return screen_function_program(current->gpu, current->gpu->bindings.items[material].effect,
                                   effects_variant_flags(current), error);
}

static const variant *buffer_program(const frame *current, const buffer_binding *buffer,
                                     veneer_error *error) {
    return screen_function_program(current->gpu, buffer->step ? buffer->step : buffer->fill,
                                   VARIANT_HAS_SCENE_COPY, error);
}

bool effects_compile(const frame *current, veneer_error *error) {
    for (size_t i = 0; i < current->scene->effects.count; i++) {
        uint32_t material = current->scene->effects.items[i];
        const plugin *owner = current->scene->materials.items[material]->recipe.owner;
        for (uint32_t b = 0; b < owner->buffer_count; b++)
            if (owner->buffers[b].picture_divisor &&
                !buffer_program(current, &current->gpu->bindings.items[material].buffers[b], error))
                return false;
        if (!effect_program(current, material, error))
            return false;
    }
    return true;
}

static bool run(const frame *current, uint32_t material, const variant *program,
                const gpu_target *target, veneer_error *error) {
    if (!program ||
        !screen_function_run(
            current, &(screen_function){material, program, target, .time = current->wanted->time},
            error))
        return false;
    current->own->stats.animated |= program->host.seconds ||
                                    current->scene->materials.items[material]->running.used_time ||
                                    current->gpu->bindings.items[material].steps_through_time;
    return true;
}

static bool draw_buffer(const frame *current, uint32_t material, uint32_t index, int divisor,
                        veneer_error *error) {
    buffer_binding *buffer = &current->gpu->bindings.items[material].buffers[index];
    const gpu_target_desc desc = {(current->drawn.width + divisor - 1) / divisor,
                                  (current->drawn.height + divisor - 1) / divisor,
                                  .format = GPU_RGBA32F};
    if (!gpu_target_ensure(&buffer->of_frame, &desc, error) ||
        !run(current, material, buffer_program(current, buffer, error), &buffer->of_frame, error))
        return false;
    buffers_show(current, material, index, buffer->of_frame.color);
    return true;
}

/* Buffers that follow the picture's size can be read only from when they are drawn until the effect
 * has run. So nothing of one frame reaches the next through them. */
static bool draw_effect(const frame *current, uint32_t material, const gpu_target *target,
                        veneer_error *error) {
    const plugin *owner = current->scene->materials.items[material]->recipe.owner;
    bool drawn = true;
    for (uint32_t i = 0; drawn && i < owner->buffer_count; i++)
        if (owner->buffers[i].picture_divisor)
            drawn = draw_buffer(current, material, i, owner->buffers[i].picture_divisor, error);
    drawn =
        drawn && run(current, material, effect_program(current, material, error), target, error);
    for (uint32_t i = 0; i < owner->buffer_count; i++)
        if (owner->buffers[i].picture_divisor)
            buffers_show(current, material, i, (gpu_texture){0});
    return drawn;
}

bool effects_draw(const frame *current, veneer_error *error) {
    veneer_renderer *shared = current->shared;
    int width = current->drawn.width, height = current->drawn.height;
    const gpu_target_desc picture = {width, height, .format = GPU_RGBA32F};
    const screen_pass resolve = {.program = PROGRAM_EFFECT_INPUT,
                                 .target = &shared->effect_pictures[0],
                                 .inputs = {{"vn_samples", .texture = shared->samples.color}}};
    if (!gpu_target_ensure(&shared->effect_depth,
                           &(gpu_target_desc){width, height, .depth_format = GPU_DEPTH32F},
                           error) ||
        !gpu_target_ensure(&shared->effect_pictures[0], &picture, error) ||
        !screen_pass_run(current, &resolve, error))
        return false;
    gpu_target_resolve_depth(&shared->samples, &shared->effect_depth);
    gpu_texture_bind(UNIT_SCENE_DEPTH, shared->effect_depth.depth, (gpu_sampler){0});

    const number_list *effects = &current->scene->effects;
    for (size_t i = 0; i < effects->count; i++) {
        bool is_last = i + 1 == effects->count;
        gpu_target *target = is_last ? &shared->samples : &shared->effect_pictures[(i + 1) % 2];
        if (!is_last && !gpu_target_ensure(target, &picture, error))
            return false;
        gpu_texture_bind(UNIT_SCENE_COLOR, shared->effect_pictures[i % 2].color,
                         samplers_get(&shared->samplers, &SAMPLED_AS_PANORAMA));
        if (!draw_effect(current, effects->items[i], target, error))
            return false;
    }
    return true;
}
