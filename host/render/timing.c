#include "render/timing.h"

#include "base/parallel.h"

static const char OUTSIDE_PASSES[] = "setup";

typedef struct frame_timer {
    veneer_renderer *renderer;
    veneer_time_callback *on_time;
    void *user;
    /* The part that is being timed. */
    const char *pass;
    uint32_t material;
    double start_seconds;
} frame_timer;

/* OpenGL's timer queries would need no waiting, but a driver that draws in tiles, as llvmpipe does,
 * interleaves the work of neighbouring draws. */
static void begin_part(frame_timer *timer, const char *pass, uint32_t material) {
    veneer_finish(timer->renderer);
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

bool veneer_time_frame(veneer_scene *scene, const veneer_frame *wanted,
                       veneer_time_callback *on_time, void *user, veneer_error *error) {
    scene_renderer *gpu = scene->renderer;
    veneer_finish(gpu->shared);
    frame_timer timer = {gpu->shared, on_time, user, OUTSIDE_PASSES, VENEER_NONE, clock_seconds()};
    gpu->timer = &timer;
    bool drawn = veneer_capture(scene, wanted, NULL, error);
    gpu->timer = NULL;
    begin_part(&timer, OUTSIDE_PASSES, VENEER_NONE);
    return drawn;
}
