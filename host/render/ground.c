#include "render/ground.h"

#include "render/screen.h"

static bool draw_as(const frame *current, variant_key key, raster_state raster,
                    veneer_error *error) {
    box whole = cull_whole(&current->scene->batched.bounds).bounds;
    float sides[3], centre[3];
    glm_vec3_sub(whole.high, whole.low, sides);
    box_centre(&whole, centre);
    float footprint = hypotf(sides[0], sides[2]) / 2;
    /* As ground.vert takes them. It lies a hair below a flat bottom. */
    const float disc[] = {centre[0],
                          whole.low[1],
                          centre[2],
                          2e-4f * box_longest_side(&whole),
                          footprint * 0.8f + 0.2f * sides[1],
                          footprint * 1.2f + 1.3f * sides[1]};
    if (!screen_use(&current->gpu->programs, PROGRAM_GROUND, key, disc, COUNT_OF(disc), error))
        return false;
    raster.cull = VENEER_CULL_BACK;
    raster.clockwise = current->camera.seen.mirrored;
    raster.depth_clamp = true; /* the camera's depth is fitted to the scene alone */
    gpu_raster_set(raster);
    gpu_layout_use(current->shared->no_vertices);
    gpu_draw_numbered(GPU_TRIANGLES, 3 * 16);
    current->scene->last_frame.draw_calls++;
    return true;
}

bool ground_draw(const frame *current, veneer_error *error) {
    variant_key key = current->key;
    key.flags |= current->shadow_flags;
    return draw_as(current, key, (raster_state){.blend = VENEER_BLEND_ALPHA}, error);
}

bool ground_draw_as_receiver(const frame *current, veneer_error *error) {
    return draw_as(current, (variant_key){.output = OUTPUT_RECEIVERS}, (raster_state){0}, error);
}
