#include "render/ground.h"

#include "render/screen_pass.h"

enum { TRIANGLES = 16 }; /* as in ground.vert */

/* How far it lies below the scene, as a part of the scene's size: just clear of a flat bottom. */
static const float CLEARANCE = 2e-4f;

float ground_height(const frame *current) {
    box whole = cull_whole(&current->scene->batched.bounds).bounds;
    return whole.low[1] - CLEARANCE * box_longest_side(&whole);
}

static bool draw_disc(const frame *current, host_program program, const gpu_target *target,
                      uint8_t blend, veneer_error *error) {
    box whole = cull_whole(&current->scene->batched.bounds).bounds;
    float sides[3], centre[3];
    glm_vec3_sub(whole.high, whole.low, sides);
    box_centre(&whole, centre);
    centre[1] = ground_height(current);
    /* It starts to fade near the scene's outline, and reaches further under a tall scene, whose
     * shadow is longer. */
    float footprint = hypotf(sides[0], sides[2]) / 2, height = sides[1];
    const screen_pass disc = {
        .program = program,
        .target = target,
        /* Depth is clamped, since the camera's range is fitted to the scene alone. */
        .raster = {.cull = VENEER_CULL_BACK,
                   .blend = blend,
                   .clockwise = current->camera.mirrored,
                   .depth_clamp = true},
        .params = {{"vn_centre", centre, 3},
                   SCREEN_FLOAT("vn_inner_radius", 0.8f * footprint + 0.2f * height),
                   SCREEN_FLOAT("vn_outer_radius", 1.2f * footprint + 1.3f * height)},
        .vertex_count = 3 * TRIANGLES,
    };
    return screen_pass_run(current, &disc, error);
}

bool ground_draw(const frame *current, veneer_error *error) {
    return draw_disc(current, PROGRAM_GROUND, &current->shared->samples, VENEER_BLEND_ALPHA, error);
}

bool ground_draw_as_receiver(const frame *current, const gpu_target *receivers,
                             veneer_error *error) {
    return draw_disc(current, PROGRAM_GROUND_RECEIVER, receivers, VENEER_BLEND_OPAQUE, error);
}
