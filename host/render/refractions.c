#include "render/refractions.h"

#include "render/ground.h"
#include "render/rays/lobes.h"
#include "shader/bindings.h"

enum { ALL_COLORS = -1 };

/* With dispersion, the sets take turns at red, green and blue. */
static int color_of_set(const frame *current, const draw_list *volumes) {
    for (size_t i = 0; i < volumes->draws.count; i++) {
        uint32_t material = volumes->draws.items[i].material;
        if (current->scene->materials.items[material]->looks.interior.dispersion > 0)
            return (int)(current->set % 3);
    }
    return ALL_COLORS;
}

static bool trace(const frame *current, object_pass *volumes, int color, veneer_error *error) {
    const gpu_target *copy = &current->shared->scene_copy;
    const texture_desc clamped = {.wrap = {WRAP_CLAMP, WRAP_CLAMP}};
    const veneer_scene *scene = current->scene;
    bool shows_sky =
        frame_has_background(current) || (scene->surroundings && current->wanted->transparent);
    const ray_kind refracted = {
        .trace = {.program = PROGRAM_REFRACTION_TRACE,
                  .params = {SCREEN_FLOAT("vn_hue", color == ALL_COLORS ? 0 : color - 1),
                             SCREEN_FLOAT("vn_ground_height", scene->settings.ground
                                                                  ? ground_height(current)
                                                                  : -1e30f)}},
        .sky = {.program = PROGRAM_REFRACTION_SKY,
                .inputs = {{"vn_opaque_color", copy->color,
                            samplers_get(&current->shared->samplers, &clamped)},
                           {"vn_opaque_depth", .texture = copy->depth}},
                .params = {{"vn_backdrop", current->backdrop, 3},
                           SCREEN_FLOAT("vn_shows_sky", shows_sky)}},
        .mirror_flag = RAY_GLOSSY,
        .is_averaged = true};
    return lobes_trace(current, volumes, LAYER_TRANSPARENT, &refracted,
                       &current->shared->lobes.refracted, error);
}

static bool add_to_mean(const frame *current, gpu_target *mean, gpu_target *so_far, int color,
                        veneer_error *error) {
    const gpu_target *refracted = &current->shared->lobes.refracted;
    const gpu_target_desc desc = {refracted->desc.width, refracted->desc.height,
                                  .format = GPU_RGBA32UI};
    if (!gpu_target_ensure(mean, &desc, error) || !gpu_target_ensure(so_far, &desc, error))
        return false;
    if (current->set == 1) {
        gpu_target_bind(so_far);
        gpu_target_clear(so_far, (float[4]){0});
    }
    float shares[3];
    for (int i = 0; i < 3; i++)
        shares[i] = color == ALL_COLORS ? 1.0f : color == i ? 3.0f : 0.0f;
    const screen_pass adding = {
        .program = PROGRAM_REFRACTION_MEAN,
        .target = mean,
        .inputs = {{"vn_refracted", .texture = refracted->color},
                   {"vn_mean_so_far", .texture = so_far->color}},
        .params = {{"vn_shares", shares, 3}},
    };
    return screen_pass_run(current, &adding, error);
}

bool refractions_draw(const frame *current, veneer_error *error) {
    view *own = current->own;
    gpu_target *mean = &own->refracted[current->set % 2];
    object_pass volumes =
        object_pass_of_camera(current, output_get(OUTPUT_VOLUME_LOBES), &own->volumes);
    if (!object_pass_list(current, &volumes, error))
        return false;
    if (frame_is_refining(current)) {
        int color = color_of_set(current, volumes.list);
        if (!trace(current, &volumes, color, error) ||
            !add_to_mean(current, mean, &own->refracted[1 - current->set % 2], color, error))
            return false;
    } else {
        /* The first set is an ordinary frame, which finds no path anywhere. */
        if (!gpu_target_ensure(mean, &(gpu_target_desc){1, 1, .format = GPU_RGBA32UI}, error))
            return false;
        gpu_target_bind(mean);
        gpu_target_clear(mean, (float[4]){0});
    }
    gpu_texture_bind(UNIT_TRACED_LIGHT, mean->color, samplers_exact(&current->shared->samplers));
    return true;
}
