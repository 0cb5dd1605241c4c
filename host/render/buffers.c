#include "render/buffers.h"

#include "gpu/device.h"
#include "render/screen_function.h"

enum { STEPS_A_SECOND = 60 };
/* A time of n / 60 may be rounded to just below that. */
static const double STEP_ROUNDING = 1e-6;

typedef struct simulation {
    /* Each step reads one target of a pair, and writes the other. */
    gpu_target pairs[LIMIT_BUFFERS][2];
    uint8_t latest[LIMIT_BUFFERS];
    bool has_begun;
    uint64_t steps_done;
} simulation;

static void destroy_simulation(void *on_gpu) {
    simulation *state = on_gpu;
    for (size_t i = 0; i < LIMIT_BUFFERS; i++) {
        gpu_target_destroy(&state->pairs[i][0]);
        gpu_target_destroy(&state->pairs[i][1]);
    }
    free(state);
}

/* The linker has dropped the uniforms that the function does not read. What a callback sets may
 * follow any parameter. */
static void add_inputs(text *key, const material_instance *material, const variant *program) {
    const plugin *owner = material->recipe.owner;
    bool reads_callbacks = false;
    for (uint32_t i = 0; i < owner->uniform_count; i++)
        reads_callbacks |= program->own.listed[i] != NULL;
    text_add_bytes(key, &program->held->serial, sizeof program->held->serial);
    for (uint32_t i = 0; i < owner->descriptor.param_count; i++) {
        const material_value *value = &material->running.values[i];
        size_t count = value->array ? value->item_count *
                                          plugin_type_components(owner->descriptor.params[i].type)
                                    : 4;
        if (material->textures[i])
            text_add(key, "%llu %d %d %d ", (unsigned long long)material->textures[i]->serial,
                     value->texture.wrap[0], value->texture.wrap[1],
                     value->texture.magnify_nearest);
        if (!program->own.params[i] && !reads_callbacks)
            continue;
        text_add(key, "%zu %s ", count, value->text ? value->text : "");
        text_add_bytes(key, material_value_numbers(value), count * sizeof(float));
    }
}

bool buffers_prepare(scene_renderer *gpu, const material_instance *material,
                     material_binding *binding, veneer_error *error) {
    text key = {0};
    bool compiled = true;
    for (uint32_t i = 0; i < binding->buffer_count; i++) {
        variant_set *functions[] = {binding->buffers[i].fill, binding->buffers[i].step};
        for (size_t f = 0; compiled && f < COUNT_OF(functions); f++) {
            if (!functions[f] || !material->recipe.owner->buffers[i].size[0])
                continue;
            const variant *program = screen_function_program(gpu, functions[f], 0, error);
            compiled = program != NULL;
            if (program)
                add_inputs(&key, material, program);
        }
    }
    if (compiled && key.size) {
        if (binding->rows.count) /* the transforms of textures */
            text_add_bytes(&key, binding->rows.items,
                           binding->rows.count * sizeof *binding->rows.items);
        asset *held =
            assets_hold(gpu->programs.shaders.cache, key.bytes, key.size, destroy_simulation);
        if (!held->on_gpu)
            held->on_gpu = memory_take(1, sizeof(simulation));
        held->destroy_on_gpu = destroy_simulation;
        binding->simulation = held;
    }
    text_free(&key);
    return compiled;
}

void buffers_show(const frame *current, uint32_t material, uint32_t buffer, gpu_texture texture) {
    const plugin *owner = current->scene->materials.items[material]->recipe.owner;
    texture_wrap wrap = owner->buffers[buffer].clamp ? WRAP_CLAMP : WRAP_REPEAT;
    const texture_desc options = {.wrap = {wrap, wrap}, .mips = MIPS_NONE};
    current->gpu->bindings.items[material].buffers[buffer].unit =
        (texture_unit){texture, samplers_get(&current->shared->samplers, &options)};
}

/* One material's simulation, while a frame updates it. */
typedef struct update {
    const frame *current;
    uint32_t material;
    const plugin *owner;
    const material_binding *binding;
    simulation *state;
} update;

static void show_latest(const update *work, uint32_t buffer) {
    buffers_show(work->current, work->material, buffer,
                 work->state->pairs[buffer][work->state->latest[buffer]].color);
}

/* Draws each buffer's fill or step function once, in the order of their declarations. */
static bool draw_all(const update *work, bool fills, veneer_error *error) {
    simulation *state = work->state;
    for (uint32_t i = 0; i < work->owner->buffer_count; i++) {
        variant_set *function =
            fills ? work->binding->buffers[i].fill : work->binding->buffers[i].step;
        if (!function || !work->owner->buffers[i].size[0])
            continue;
        const screen_function call = {
            work->material, screen_function_program(work->current->gpu, function, 0, error),
            &state->pairs[i][!state->latest[i]], (double)state->steps_done / STEPS_A_SECOND,
            (uint32_t)state->steps_done};
        if (!call.program || !screen_function_run(work->current, &call, error))
            return false;
        state->latest[i] = !state->latest[i];
        show_latest(work, i);
    }
    return true;
}

static bool begin(const update *work, veneer_error *error) {
    work->state->steps_done = 0;
    for (uint32_t i = 0; i < work->owner->buffer_count; i++) {
        const int *size = work->owner->buffers[i].size;
        for (size_t side = 0; size[0] && side < 2; side++) {
            gpu_target *target = &work->state->pairs[i][side];
            if (!gpu_target_ensure(
                    target, &(gpu_target_desc){size[0], size[1], .format = GPU_RGBA32F}, error))
                return false;
            gpu_target_bind(target);
            gpu_target_clear(target, (float[4]){0});
        }
        show_latest(work, i);
    }
    return draw_all(work, true, error);
}

static bool advance(const update *work, veneer_error *error) {
    simulation *state = work->state;
    double time = work->current->wanted->time;
    double wanted = work->binding->steps_through_time
                        ? fmax(floor(time * STEPS_A_SECOND + STEP_ROUNDING), 0)
                        : 0;
    bool restarts = !state->has_begun || wanted < (double)state->steps_done;
    double missing = wanted - (restarts ? 0 : (double)state->steps_done);
    if (missing > LIMIT_BUFFER_STEPS)
        return fail(error,
                    "%s: its buffers need %.0f steps to reach %g seconds, over the limit of %d in "
                    "one frame",
                    work->owner->path, missing, time, LIMIT_BUFFER_STEPS);
    for (uint32_t i = 0; i < work->owner->buffer_count; i++)
        show_latest(work, i);
    bool sound = !restarts || begin(work, error);
    for (; sound && (double)state->steps_done < wanted; state->steps_done++) {
        sound = draw_all(work, false, error);
        if (state->steps_done % STEPS_A_SECOND == STEPS_A_SECOND - 1)
            gpu_finish(); /* or the driver's queue would grow with the time */
    }
    return state->has_begun = sound;
}

bool buffers_update(const frame *current, veneer_error *error) {
    for (size_t i = 0; i < current->gpu->simulated.count; i++) {
        uint32_t material = current->gpu->simulated.items[i];
        const material_binding *binding = &current->gpu->bindings.items[material];
        const update work = {current, material,
                             current->scene->materials.items[material]->recipe.owner, binding,
                             binding->simulation->on_gpu};
        if (!advance(&work, error))
            return false;
    }
    return true;
}
