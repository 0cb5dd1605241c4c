#include "render/receivers.h"

#include "render/ground.h"
#include "render/object_pass.h"

/* The side of a square with about as many pixels as there are receivers. */
enum { ESTIMATED_SIDE = 200, NORMAL_SIDE = 250, REFINED_SIDE = 600 };
/* The most pixels of the picture, on each axis, that share one receiver. */
enum { MAX_SHRINK = 6 };

void receivers_grid_size(const frame *current, bool is_refined, int size[2]) {
    int width = current->drawn.width, height = current->drawn.height;
    double side = is_refined                  ? REFINED_SIDE
                  : current->estimates_bounce ? ESTIMATED_SIDE
                                              : NORMAL_SIDE;
    int shrink = (int)fmin(fmax(round(sqrt((double)width * height) / side), 1), MAX_SHRINK);
    size[0] = (width + shrink - 1) / shrink;
    size[1] = (height + shrink - 1) / shrink;
}

static bool draw_objects(const frame *current, veneer_error *error) {
    int size[2];
    receivers_grid_size(current, frame_is_refining(current), size);
    const gpu_target_desc desc = {size[0], size[1], .format = GPU_RGBA32UI,
                                  .depth_format = GPU_DEPTH32F};
    object_pass objects =
        object_pass_of_camera(current, output_get(OUTPUT_RECEIVERS), &current->own->receiving);
    if (!object_pass_list(current, &objects, error))
        return false;
    for (surface_layer layer = 0; layer < frame_layer_count(current); layer++) {
        gpu_target *target = &current->own->receivers[layer];
        if (!gpu_target_ensure(target, &desc, error))
            return false;
        gpu_target_bind(target);
        gpu_target_clear(target, (float[4]){0});
        if (!object_pass_draw_layer(current, &objects, layer, error))
            return false;
    }
    return true;
}

static bool fits_to_receivers(const frame *current) {
    return current->set == 0 && !shadow_fit_sees_whole(&current->own->fit, &current->camera);
}

bool receivers_fit_shadows(const frame *current, veneer_error *error) {
    shadow_fit *fit = &current->own->fit;
    box whole = cull_whole(&current->scene->batched.bounds).bounds;
    if (current->set == 0)
        *fit = shadow_fit_whole(&whole);
    return !fits_to_receivers(current) ||
           (draw_objects(current, error) &&
            shadow_fit_narrow(fit, &current->camera, &current->own->receivers[LAYER_OPAQUE],
                              error));
}

bool receivers_complete(const frame *current, veneer_error *error) {
    /* Refining keeps the receivers of its first set, and adds to what it has found for them. */
    if (frame_is_refining(current) && current->set > 1)
        return true;
    return (fits_to_receivers(current) || draw_objects(current, error)) &&
           (!current->scene->settings.ground ||
            ground_draw_as_receiver(current, &current->own->receivers[LAYER_OPAQUE], error));
}
