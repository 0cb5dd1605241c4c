#include "render/receivers.h"

#include "render/ground.h"
#include "render/object_pass.h"

/* The side of a square with about as many pixels as there are receivers. The views from the sky
 * hold no finer detail than a picture of this size shows. */
enum { NORMAL_SIDE = 250, REFINED_SIDE = 720 };
/* The most pixels of the picture, on each axis, that share one receiver. */
enum { MAX_SHRINK = 6 };

occlusion_targets *receivers_targets(const frame *current) {
    return frame_is_refining(current) ? &current->own->refined_occlusion : &current->own->occlusion;
}

static bool draw_objects(const frame *current, veneer_error *error) {
    gpu_target *target = &receivers_targets(current)->receivers;
    int width = current->drawn.width, height = current->drawn.height;
    double side = frame_is_refining(current) ? REFINED_SIDE : NORMAL_SIDE;
    int shrink = (int)fmin(fmax(round(sqrt((double)width * height) / side), 1), MAX_SHRINK);
    const gpu_target_desc desc = {(width + shrink - 1) / shrink, (height + shrink - 1) / shrink,
                                  .format = GPU_RGBA32F, .depth_format = GPU_DEPTH32F};
    if (!gpu_target_ensure(target, &desc, error))
        return false;
    gpu_target_bind(target);
    gpu_target_clear(target, (float[4]){0});
    object_pass objects =
        object_pass_of_camera(current, output_get(OUTPUT_RECEIVERS), &current->own->receivers);
    return object_pass_run(current, &objects, error);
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
            shadow_fit_narrow(fit, &current->camera, &receivers_targets(current)->receivers,
                              error));
}

bool receivers_complete(const frame *current, veneer_error *error) {
    /* Refining keeps the receivers of its first set, and adds to what it has found for them. */
    if (frame_is_refining(current) && current->set > 1)
        return true;
    return (fits_to_receivers(current) || draw_objects(current, error)) &&
           (!current->scene->settings.ground ||
            ground_draw_as_receiver(current, &receivers_targets(current)->receivers, error));
}
