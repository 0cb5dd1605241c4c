#include "render/refractions.h"

#include "render/ground.h"
#include "render/rays/lobes.h"
#include "shader/bindings.h"

enum { ALL_COLORS = -1 };

static bool has_dispersion(const frame *current, const draw_list *volumes) {
    for (size_t i = 0; i < volumes->draws.count; i++) {
        uint32_t material = volumes->draws.items[i].material;
        if (current->scene->materials.items[material]->looks.interior.dispersion > 0)
            return true;
    }
    return false;
}

static bool trace(const frame *current, object_pass *volumes, int color, veneer_error *error) {
    const gpu_target *copy = &current->shared->scene_copy;
    const texture_desc clamped = {.wrap = {WRAP_CLAMP, WRAP_CLAMP}};
    const veneer_scene *scene = current->scene;
    bool shows_sky =
        frame_has_background(current) || (scene->surroundings && current->wanted->transparent);
    const ray_kind refracted = {
        .trace = {.program = PROGRAM_REFRACTION_TRACE,
                  .inputs = {{"vn_opaque_depth", .texture = copy->depth}},
                  .params = {SCREEN_FLOAT("vn_hue", color == ALL_COLORS ? 0 : color - 1),
                             SCREEN_FLOAT("vn_ground_height", scene->settings.ground
                                                                  ? ground_height(current)
                                                                  : -1e30f)}},
        .sky = {.program = PROGRAM_REFRACTION_SKY,
                .inputs = {{"vn_opaque_color", copy->color,
                            samplers_get(&current->shared->samplers, &clamped)}},
                .params = {{"vn_backdrop", current->backdrop, 3},
                           SCREEN_FLOAT("vn_shows_sky", shows_sky)}},
        .mirror_flag = RAY_GLOSSY,
        .is_averaged = frame_is_refining(current)};
    return lobes_trace(current, volumes, LAYER_TRANSPARENT, &refracted,
                       &current->shared->lobes.refracted, error);
}

/* `count` is how many runs the mean holds so far. */
static bool add_to_mean(const frame *current, uint32_t count, int color, veneer_error *error) {
    gpu_target *mean = &current->own->refracted[count % 2];
    gpu_target *so_far = &current->own->refracted[1 - count % 2];
    const gpu_target *refracted = &current->shared->lobes.refracted;
    const gpu_target_desc desc = {refracted->desc.width, refracted->desc.height,
                                  .format = GPU_RGBA32UI};
    if (!gpu_target_ensure(mean, &desc, error) || !gpu_target_ensure(so_far, &desc, error))
        return false;
    if (count == 0) {
        gpu_target_bind(so_far);
        gpu_target_clear(so_far, (float[4]){0});
    }
    const screen_pass adding = {
        .program = PROGRAM_REFRACTION_MEAN,
        .target = mean,
        .inputs = {{"vn_refracted", .texture = refracted->color},
                   {"vn_mean_so_far", .texture = so_far->color}},
        .params = {SCREEN_FLOAT("vn_color", color)},
    };
    return screen_pass_run(current, &adding, error);
}

/* With dispersion, a set has a run for each colour. */
bool refractions_draw(const frame *current, veneer_error *error) {
    view *own = current->own;
    object_pass volumes =
        object_pass_of_camera(current, output_get(OUTPUT_VOLUME_LOBES), &own->volumes);
    if (!object_pass_list(current, &volumes, error))
        return false;
    bool disperses = has_dispersion(current, volumes.list);
    uint32_t run_count = disperses ? 3 : 1;
    uint32_t first = frame_is_refining(current) ? (current->set - 1) * run_count : 0;
    /* A single run is its own mean. */
    bool needs_mean = disperses || frame_is_refining(current);
    const gpu_target *result = &current->shared->lobes.refracted;
    for (uint32_t run = first; run < first + run_count; run++) {
        int color = disperses ? (int)(run % 3) : ALL_COLORS;
        if (!trace(current, &volumes, color, error) ||
            (needs_mean && !add_to_mean(current, run, color, error)))
            return false;
        result = needs_mean ? &own->refracted[run % 2] : result;
    }
    gpu_texture_bind(UNIT_TRACED_LIGHT, result->color, samplers_exact(&current->shared->samplers));
    return true;
}
