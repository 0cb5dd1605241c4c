#include "render/composite.h"

#include "render/screen.h"
#include "shader/bindings.h"

bool composite_read(const frame *current, unsigned framebuffer, veneer_error *error) {
    const veneer_frame *wanted = current->wanted;
    gpu_target *copy = &current->shared->callers;
    if (!gpu_framebuffer_read(framebuffer, wanted->width, wanted->height, wanted->share_depth, copy,
                              error))
        return false;
    gpu_texture_bind(UNIT_CALLERS_COLOR, copy->color, (gpu_sampler){0});
    return true;
}

static bool is_reversed(const frame *current) {
    return current->wanted->depth_range == VENEER_DEPTH_ONE_TO_ZERO;
}

bool composite_import(const frame *current, veneer_error *error) {
    const screen_draw import = {
        PROGRAM_IMPORT,
        {.depth_test = VENEER_DEPTH_ALWAYS, .depth_write = current->wanted->share_depth},
        &(float){is_reversed(current)},
        1,
        .inputs = {current->shared->callers.depth}};
    return screen_pass(current, &import, error);
}

bool composite_write(const frame *current, const gpu_target *finished, unsigned framebuffer,
                     veneer_error *error) {
    const veneer_renderer *shared = current->shared;
    gpu_framebuffer_bind(framebuffer, (int[]){0, 0, finished->desc.width, finished->desc.height});
    const screen_draw color = {
        PROGRAM_EXPORT_COLOR, {.depth_test = VENEER_DEPTH_ALWAYS}, .inputs = {finished->color}};
    /* In our words, the smaller depth is the farther. */
    const screen_draw depth = {
        PROGRAM_EXPORT_DEPTH,
        {.depth_test = is_reversed(current) ? VENEER_DEPTH_NEARER : VENEER_DEPTH_FARTHER,
         .depth_write = true,
         .no_color = true},
        &(float){is_reversed(current)},
        1,
        .inputs = {shared->samples.depth, shared->callers.depth}};
    return screen_pass(current, &color, error) &&
           (!current->wanted->share_depth || screen_pass(current, &depth, error));
}
