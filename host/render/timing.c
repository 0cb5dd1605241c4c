#include "render/timing.h"

#include "base/parallel.h"
#include "gpu/device.h"

static const char OUTSIDE_PASSES[] = "setup";

static void await_gpu(const veneer_renderer *renderer) {
    if (renderer->started)
        gpu_finish();
}

/* OpenGL's timer queries would need no waiting, but a driver that draws in tiles, as llvmpipe does,
 * interleaves the work of neighbouring draws. */
static void begin_part(frame_timer *timer, const char *pass, uint32_t material) {
    await_gpu(timer->renderer);
    timer->on_time(timer->user, timer->pass, timer->material,
                   clock_seconds() - timer->start_seconds);
    timer->pass = pass;
    timer->material = material;
    timer->start_seconds = clock_seconds();
}

void timing_begin_pass(const frame *current, const char *name) {
    if (current->gpu->timer)
        begin_part(current->gpu->timer, name ? name : OUTSIDE_PASSES, VENEER_NONE);
}

void timing_begin_material(const frame *current, uint32_t material) {
    frame_timer *timer = current->gpu->timer;
    if (timer && timer->material != material)
        begin_part(timer, timer->pass, material);
}

void timing_start(scene_renderer *gpu, frame_timer *timer, veneer_time_callback *on_time,
                  void *user) {
    await_gpu(gpu->shared);
    *timer =
        (frame_timer){gpu->shared, on_time, user, OUTSIDE_PASSES, VENEER_NONE, clock_seconds()};
    gpu->timer = timer;
}

void timing_stop(scene_renderer *gpu) {
    begin_part(gpu->timer, OUTSIDE_PASSES, VENEER_NONE);
    gpu->timer = NULL;
}
