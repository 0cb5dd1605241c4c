#include "render/composite.h"

#include "render/screen_pass.h"

bool composite_read(const frame *current, unsigned framebuffer, veneer_error *error) {
    const veneer_frame *wanted = current->wanted;
    return gpu_framebuffer_read(framebuffer, wanted->width, wanted->height, wanted->share_depth,
                                &current->shared->callers, error);
}

static bool is_reversed(const frame *current) {
    return current->wanted->depth_range == VENEER_DEPTH_ONE_TO_ZERO;
}

bool composite_import(const frame *current, veneer_error *error) {
    const veneer_renderer *shared = current->shared;
    const screen_pass import = {
        .program = PROGRAM_COMPOSITE_IMPORT,
        .target = &shared->samples,
        .raster = {.depth_test = VENEER_DEPTH_ALWAYS, .depth_write = current->wanted->share_depth},
        .inputs = {{"vn_callers_color", .texture = shared->callers.color},
                   {"vn_callers_depth", .texture = shared->callers.depth}},
        .params = {SCREEN_FLOAT("vn_callers_depth_is_reversed", is_reversed(current))},
    };
    return screen_pass_run(current, &import, error);
}

bool composite_write(const frame *current, const gpu_target *finished, unsigned framebuffer,
                     veneer_error *error) {
    const veneer_renderer *shared = current->shared;
    const screen_pass color = {
        .program = PROGRAM_COMPOSITE_COLOR,
        .raster.depth_test = VENEER_DEPTH_ALWAYS,
        .inputs = {{"vn_finished", .texture = finished->color},
                   {"vn_callers_color", .texture = shared->callers.color}},
    };
    const screen_pass depth = {
        .program = PROGRAM_COMPOSITE_DEPTH,
        /* The tests are named for reversed Z, where the smaller depth is the farther. */
        .raster = {.depth_test = is_reversed(current) ? VENEER_DEPTH_NEARER : VENEER_DEPTH_FARTHER,
                   .depth_write = true,
                   .no_color = true},
        .inputs = {{"vn_samples", .texture = shared->samples.depth},
                   {"vn_callers_depth", .texture = shared->callers.depth}},
        .params = {SCREEN_FLOAT("vn_callers_depth_is_reversed", is_reversed(current))},
    };
    gpu_framebuffer_bind(framebuffer, (int[]){0, 0, finished->desc.width, finished->desc.height});
    return screen_pass_run(current, &color, error) &&
           (!current->wanted->share_depth || screen_pass_run(current, &depth, error));
}
