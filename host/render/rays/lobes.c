#include "render/rays/lobes.h"

/* A larger picture has one ray for several pixels. */
enum { MAX_RAYS = 1920 * 1200 };

void lobes_destroy(lobe_targets *targets) {
    for (int i = 0; i < MAX_RAY_BOUNCES; i++) {
        gpu_target_destroy(&targets->bounces[i].lobes);
        gpu_target_destroy(&targets->bounces[i].hits);
        gpu_target_destroy(&targets->bounces[i].light);
    }
    for (surface_layer layer = 0; layer < LAYER_COUNT; layer++)
        gpu_target_destroy(&targets->reflected[layer]);
    gpu_target_destroy(&targets->half_blurred);
    gpu_target_destroy(&targets->refracted);
    gpu_buffer_destroy(&targets->findings);
}

static bool ensure_targets(const frame *current, gpu_target *result, veneer_error *error) {
    lobe_targets *own = &current->shared->lobes;
    gpu_target *lobes = &own->bounces[0].lobes;
    int width = current->drawn.width, height = current->drawn.height;
    int shrink = (int)ceil(sqrt((double)width * height / MAX_RAYS));
    const gpu_target_desc desc = {(width + shrink - 1) / shrink, (height + shrink - 1) / shrink,
                                  .format = GPU_RGBA32UI, .depth_format = GPU_DEPTH32F,
                                  .extra_colors = 1};
    if (lobes->desc.width != desc.width || lobes->desc.height != desc.height)
        lobes_destroy(own); /* or a target could outlive the depth that it borrows */
    if (!gpu_target_ensure(lobes, &desc, error))
        return false;
    const gpu_target_desc packed = {desc.width, desc.height, .format = GPU_RGBA32UI,
                                    .borrowed_depth = lobes->depth};
    return gpu_target_ensure(&own->half_blurred, &packed, error) &&
           gpu_target_ensure(result, &packed, error);
}

static void clear(const gpu_target *target) {
    gpu_target_bind(target);
    gpu_target_clear(target, (float[4]){0});
}

typedef struct blur_level {
    float stride, least_radius; /* in pixels; a stride of zero ends a list */
} blur_level;

/* The first level removes the pattern of the rays. The others hide the steps between its 16
 * directions. */
static const blur_level ORDINARY_LEVELS[] = {{1, 0.4f}, {2, 3}, {4, 8}, {9, 24}, {0, 0}};
/* The sets that refine take turns in the pattern, and are blurred only where that cannot be seen.
 */
static const blur_level REFINED_LEVELS[] = {{1, 4}, {3, 20}, {0, 0}};

/* MSAA does not reach the outlines in a mirror, so they are softened by about as much. */
static const float SOFTENING = 0.25f;

static bool is_refracted(const ray_kind *kind) {
    return kind->trace.program == PROGRAM_REFRACTION_TRACE;
}

static bool blur(const frame *current, const ray_kind *kind, gpu_target *result,
                 veneer_error *error) {
    const blur_level *levels = frame_is_refining(current) ? REFINED_LEVELS : ORDINARY_LEVELS;
    gpu_target *targets[] = {result, &current->shared->lobes.half_blurred};
    const float rows_for_stride = 40; /* a picture with fewer has no use for so wide a step */
    bool softens = current->drawn.samples > 1 && current->set_count == 1;
    size_t count = 1;
    while (levels[count].stride > 0 &&
           levels[count].stride * rows_for_stride <= (float)result->desc.height)
        count++;
    for (size_t i = 0; i < 2 * count; i++) {
        float stride[2] = {0};
        stride[i % 2] = levels[i / 2].stride;
        const screen_pass blurring = {
            .program = PROGRAM_REFLECTION_BLUR,
            .target = targets[1 - i % 2],
            .raster = ONLY_PIXELS_WITH_RAYS,
            .inputs = {{"vn_unblurred", .texture = targets[i % 2]->color}},
            .params = {{"vn_stride", stride, 2},
                       SCREEN_FLOAT("vn_softening", i < 2 && softens ? SOFTENING : 0),
                       SCREEN_FLOAT("vn_is_refracted", is_refracted(kind)),
                       SCREEN_FLOAT("vn_least_radius", levels[i / 2].least_radius)},
        };
        if (!screen_pass_run(current, &blurring, error))
            return false;
    }
    return true;
}

static bool pack(const frame *current, const ray_kind *kind, const gpu_target *result,
                 veneer_error *error) {
    const ray_targets *rays = &current->shared->lobes.bounces[0];
    const screen_pass packing = {
        .program = PROGRAM_REFLECTION_PACK,
        .target = result,
        .raster = ONLY_PIXELS_WITH_RAYS,
        .inputs = {{"vn_receivers", .texture = rays->lobes.color},
                   {"vn_lobes", .texture = rays->lobes.extra_colors[0]},
                   {"vn_hits", .texture = rays->hits.color},
                   {"vn_hit_receivers", .texture = rays->hits.extra_colors[0]},
                   {"vn_arrivals", .texture = rays->hits.extra_colors[1]},
                   {"vn_reflected", .texture = rays->light.color}},
        .params = {SCREEN_FLOAT("vn_holds_sky", kind->sky.program == PROGRAM_REFLECTION_SKY),
                   SCREEN_FLOAT("vn_is_refracted", is_refracted(kind))},
    };
    return screen_pass_run(current, &packing, error);
}

bool lobes_trace(const frame *current, object_pass *objects, surface_layer layer,
                 const ray_kind *kind, gpu_target *result, veneer_error *error) {
    lobe_targets *own = &current->shared->lobes;
    if (!ensure_targets(current, result, error))
        return false;
    size_t opaque_count = objects->list->opaque_count;
    bool is_empty =
        layer == LAYER_OPAQUE ? !opaque_count : objects->list->draws.count == opaque_count;
    /* A compute shader writes every pixel, and a fragment shader only those with rays. */
    bool writes_all = host_program_is_compute(PROGRAM_REFLECTION_PACK);
    if (is_empty || !writes_all)
        clear(result);
    if (is_empty)
        return true;
    if (!writes_all)
        clear(&own->half_blurred);
    clear(&own->bounces[0].lobes);
    bool any_hit = false;
    return object_pass_draw_layer(current, objects, layer, error) &&
           hits_gather(current, kind, &any_hit, error) && pack(current, kind, result, error) &&
           (!(any_hit || is_refracted(kind)) || blur(current, kind, result, error));
}
