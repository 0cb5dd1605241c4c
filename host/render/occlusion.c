#include "render/occlusion.h"

#include "render/bounce.h"
#include "render/draw_objects.h"
#include "render/ground.h"
#include "render/screen.h"
#include "render/sky_views.h"
#include "shader/bindings.h"

/* The views hold no finer detail than a picture of about this size shows. */
enum { TRACED_SIDE = 250, REFINED_SIDE = 720, MOST_SHRINK = 6 };

static occlusion_targets *targets_of(const frame *current) {
    return &current->shared->occlusion[frame_is_refining(current)];
}

static bool draw_receivers(const frame *current, veneer_error *error) {
    occlusion_targets *own = targets_of(current);
    int width = current->drawn.width, height = current->drawn.height;
    double side = frame_is_refining(current) ? REFINED_SIDE : TRACED_SIDE;
    int shrink = (int)fmin(fmax(round(sqrt((double)width * height) / side), 1), MOST_SHRINK);
    const gpu_target_desc desc = {(width + shrink - 1) / shrink,
                                  (height + shrink - 1) / shrink,
                                  1,
                                  GPU_RGBA32F,
                                  GPU_DEPTH32F,
                                  0};
    if (!gpu_target_ensure(&own->receivers, &desc, error))
        return false;
    gpu_target_bind(&own->receivers);
    gpu_target_clear(&own->receivers, (float[4]){0});
    const view through = {current->camera.seen, &current->gpu->shadows.list, OUTPUT_RECEIVERS, 0};
    return objects_list(current, &through, error) &&
           objects_draw(current, &through, 0, through.list->draws.count, error);
}

static bool needs_probing(const frame *current) {
    return !current->set && !focus_sees_whole(&current->gpu->shadows.focus, &current->unjittered);
}

bool occlusion_find_focus(const frame *current, veneer_error *error) {
    shadow_focus *focus = &current->gpu->shadows.focus;
    box whole = cull_whole(&current->scene->batched.bounds).bounds;
    if (!current->set)
        *focus = focus_on_whole(&whole);
    return !needs_probing(current) ||
           (draw_receivers(current, error) &&
            focus_narrow(focus, &current->unjittered, &targets_of(current)->receivers, error));
}

/* Refining adds to what it has found for the same points. */
static bool complete_receivers(const frame *current, veneer_error *error) {
    if (frame_is_refining(current) && current->set > 1)
        return true;
    if (!needs_probing(current) && !draw_receivers(current, error))
        return false;
    gpu_target_bind(&targets_of(current)->receivers);
    return !current->scene->settings.ground || ground_draw_as_receiver(current, error);
}

/* As large as the receivers, rounded up to a multiple. */
static bool begin_step(const frame *current, gpu_target *target, int multiple,
                       veneer_error *error) {
    const gpu_target_desc *size = &targets_of(current)->receivers.desc;
    const gpu_target_desc desc = {(size->width + multiple - 1) / multiple * multiple,
                                  (size->height + multiple - 1) / multiple * multiple,
                                  .format = GPU_RGBA32UI};
    if (!gpu_target_ensure(target, &desc, error))
        return false;
    gpu_target_bind(target);
    return true;
}

static bool draw_step(const frame *current, host_program program, const float values[8],
                      const gpu_target *input, veneer_error *error) {
    return screen_pass(
        current,
        &(screen_draw){program,
                       {.depth_test = VENEER_DEPTH_ALWAYS},
                       values,
                       8,
                       .inputs = {targets_of(current)->receivers.color, input->color}},
        error);
}

/* The four pixels of a square each take another run of directions, and are then averaged. */
static const gpu_target *trace_interleaved(const frame *current, veneer_error *error) {
    gpu_target *steps = targets_of(current)->steps;
    if (!begin_step(current, &steps[0], 2, error))
        return NULL;
    int width = steps[0].desc.width / 2, height = steps[0].desc.height / 2;
    for (int run = 0; run < SKY_RUNS; run++) {
        int column = run % 2, row = run / 2;
        gpu_viewport((int[]){column * width, row * height, width, height});
        sky_views_bind(current, run);
        const float values[8] = {(float)column, (float)row, (float)(column * width),
                                 (float)(row * height), 2};
        if (!draw_step(current, PROGRAM_TRACE_SKY, values, &steps[1], error))
            return NULL;
    }
    return begin_step(current, &steps[1], 1, error) &&
                   draw_step(current, PROGRAM_AVERAGE_SKY, (float[8]){0}, &steps[0], error)
               ? &steps[1]
               : NULL;
}

/* Each set's run joins a running mean, since tone mapping a noisy picture would darken it. */
static const gpu_target *trace_further(const frame *current, veneer_error *error) {
    occlusion_targets *own = targets_of(current);
    gpu_target *mean = &own->steps[current->set % 2], *before = &own->steps[!(current->set % 2)];
    const float values[8] = {[4] = 1,
                             1 / (float)current->set,
                             2 * current->jitter[0] / (float)current->drawn.width,
                             2 * current->jitter[1] / (float)current->drawn.height};
    sky_views_bind(current, 0);
    return begin_step(current, before, 1, error) && begin_step(current, mean, 1, error) &&
                   draw_step(current, PROGRAM_REFINE_SKY, values, before, error)
               ? mean
               : NULL;
}

/* Sets that refine each take a few other taps, and less is left to smooth with every one. */
static bool smooth(const frame *current, const gpu_target *rough, veneer_error *error) {
    occlusion_targets *own = targets_of(current);
    float side = sqrtf((float)own->receivers.desc.width * (float)own->receivers.desc.height);
    float set = (float)current->set;
    const float *values = frame_is_refining(current)
                              ? (float[8]){side / 50 * (0.3f + 0.7f * fmodf(set * 0.618034f, 1)),
                                           set * 1.1f, 2, 0.3f / sqrtf(set), 1}
                              : (float[8]){side / 40, 0.3f, 4, 0.12f};
    return begin_step(current, &own->smoothed, 1, error) &&
           draw_step(current, PROGRAM_SMOOTH_SKY, values, rough, error);
}

bool occlusion_draw(const frame *current, veneer_error *error) {
    if ((frame_is_refining(current) && !bounce_draw(current, error)) ||
        !sky_views_draw(current, error) || !complete_receivers(current, error))
        return false;
    const gpu_target *rough =
        (frame_is_refining(current) ? trace_further : trace_interleaved)(current, error);
    if (!rough || !smooth(current, rough, error))
        return false;
    gpu_texture_bind(UNIT_OCCLUSION, targets_of(current)->smoothed.color,
                     samplers_exact(&current->shared->samplers));
    return true;
}

void occlusion_destroy(occlusion_targets *own) {
    gpu_target *all[] = {&own->receivers, &own->steps[0], &own->steps[1], &own->smoothed};
    for (size_t i = 0; i < COUNT_OF(all); i++)
        gpu_target_destroy(all[i]);
}
