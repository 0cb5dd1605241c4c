#include "render/reflections.h"

#include "render/object_pass.h"
#include "render/occlusion.h"
#include "render/rays/hit_pass.h"
#include "render/shadow_maps.h"
#include "shader/bindings.h"

/* A larger picture has one ray for several pixels. */
enum { MAX_RAYS = 1920 * 1200 };
/* As in screen/reflection_trace.comp: the solid surface, and two see-through ones before it. */
enum { SOLID_HITS = 0, SEE_THROUGH_DEPTH = 2 };

/* For the targets that borrow the depth of the lobes: it skips the pixels that reflect nothing. */
#define ONLY_GLOSSY_PIXELS .raster.depth_test = VENEER_DEPTH_FARTHER

static bool ensure_targets(const frame *current, veneer_error *error) {
    reflection_targets *own = &current->shared->reflections;
    int width = current->drawn.width, height = current->drawn.height;
    int shrink = (int)ceil(sqrt((double)width * height / MAX_RAYS));
    gpu_target_desc lobes = {(width + shrink - 1) / shrink, (height + shrink - 1) / shrink,
                             .format = GPU_RGBA32UI, .depth_format = GPU_DEPTH32F,
                             .extra_colors = 1};
    if (!gpu_target_ensure(&own->lobes, &lobes, error))
        return false;
    gpu_target_desc packed = {lobes.width, lobes.height, .format = GPU_RGBA32UI,
                              .borrowed_depth = own->lobes.depth};
    gpu_target_desc hits = packed;
    hits.extra_colors = 1;
    gpu_target_desc light = {lobes.width, lobes.height, .format = GPU_RGBA32F,
                             .depth_format = GPU_DEPTH32F};
    if (frame_layer_count(current) == 1) /* or it could outlive the depth that it borrows */
        gpu_target_destroy(&own->results[LAYER_TRANSPARENT]);
    return gpu_target_ensure(&own->hits, &hits, error) &&
           gpu_target_ensure(&own->light, &light, error) &&
           gpu_target_ensure(&own->half_blurred, &packed, error) &&
           gpu_target_ensure(&own->results[LAYER_OPAQUE], &packed, error) &&
           (frame_layer_count(current) == 1 ||
            gpu_target_ensure(&own->results[LAYER_TRANSPARENT], &packed, error));
}

static void clear(const gpu_target *target) {
    gpu_target_bind(target);
    gpu_target_clear(target, (float[4]){0});
}

/* `is_hit` gets a word for each material, which is not zero if some ray has hit that material. */
static bool trace(const frame *current, int layer, uint32_t *is_hit, veneer_error *error) {
    reflection_targets *own = &current->shared->reflections;
    size_t size = current->scene->materials.count * sizeof *is_hit;
    if (!gpu_buffer_reserve(&own->materials_hit, size, GPU_READ_BACK, "reflections", error))
        return false;
    gpu_buffer_clear(&own->materials_hit);
    gpu_buffer_bind_storage(&own->materials_hit, STORAGE_RAYS);
    const screen_pass tracing = {
        .program = PROGRAM_REFLECTION_TRACE,
        .target = &own->hits,
        ONLY_GLOSSY_PIXELS,
        .inputs = {{"vn_receivers", .texture = own->lobes.color},
                   {"vn_lobes", .texture = own->lobes.extra_colors[0]}},
        .params = {SCREEN_FLOAT("vn_layer", layer)},
    };
    const screen_pass sorting = {
        .program = PROGRAM_REFLECTION_SORT,
        .target = &own->light,
        .raster = {.depth_test = VENEER_DEPTH_ALWAYS, .depth_write = true, .no_color = true},
        .inputs = {{"vn_hits", .texture = own->hits.color}},
    };
    if (!screen_pass_run(current, &tracing, error) || !screen_pass_run(current, &sorting, error))
        return false;
    gpu_buffer_await_shaders();
    gpu_buffer_read(&own->materials_hit, 0, is_hit, size);
    return true;
}

static bool any_is_hit(const frame *current, const uint32_t *is_hit) {
    for (size_t i = 0; i < current->scene->materials.count; i++)
        if (is_hit[i])
            return true;
    return false;
}

/* Whether a later pass only adds to the look of the surface, and so is where rays find that. */
static bool lies_on_surface(const material_pass *pass) {
    return pass->repeats == 1 && pass->raster.cull != VENEER_CULL_FRONT &&
           pass->raster.blend != VENEER_BLEND_OPAQUE &&
           (pass->raster.depth_test == VENEER_DEPTH_NEARER ||
            pass->raster.depth_test == VENEER_DEPTH_EQUAL);
}

static bool shade_material(const frame *current, uint32_t material, veneer_error *error) {
    const material_passes *passes = &current->scene->materials.items[material]->passes;
    for (const material_pass *pass = passes->surface; pass < passes->items + passes->count;
         pass++) {
        const hit_pass shading = {
            .writes = output_get(OUTPUT_REFLECTED),
            .material = material,
            .steps = pass,
            .raster = {.depth_test = VENEER_DEPTH_EQUAL, .blend = GPU_BLEND_BY_FACTOR},
            .param = SCREEN_FLOAT("vn_material_number", material),
            .dependencies = &(unsigned){0}};
        if ((pass == passes->surface || lies_on_surface(pass)) &&
            !hit_pass_run(current, &shading, error))
            return false;
    }
    return true;
}

/* Lays the hits over the light so far. */
static bool shade_hits(const frame *current, const uint32_t *is_hit, veneer_error *error) {
    const reflection_targets *own = &current->shared->reflections;
    gpu_texture lobes = own->lobes.extra_colors[0];
    if (current->key.flags & VARIANT_OCCLUSION &&
        !occlusion_find_reflected(current, own->hits.extra_colors[0], lobes, error))
        return false;
    gpu_sampler exact = samplers_exact(&current->shared->samplers);
    gpu_texture_bind(UNIT_HITS, own->hits.color, exact);
    gpu_texture_bind(UNIT_REFLECTIONS, lobes, exact);
    gpu_target_bind(&own->light);
    for (uint32_t i = 0; i < current->scene->materials.count; i++)
        if (is_hit[i] && !shade_material(current, i, error))
            return false;
    return true;
}

/* From back to front. `any_hit` is set if any ray meets anything. */
static bool gather_light(const frame *current, bool *any_hit, veneer_error *error) {
    reflection_targets *own = &current->shared->reflections;
    const screen_pass sky = {.program = PROGRAM_REFLECTION_SKY,
                             .target = &own->light,
                             .raster.depth_test = VENEER_DEPTH_ALWAYS,
                             .inputs = {{"vn_lobes", .texture = own->lobes.extra_colors[0]}}};
    uint32_t *is_hit = memory_take(current->scene->materials.count, sizeof *is_hit);
    int depth = current->gpu->any_transparent ? SEE_THROUGH_DEPTH : 0;
    gpu_target_bind(&own->light);
    gpu_target_clear(&own->light, (float[4]){[3] = 1});
    bool done = !depth || screen_pass_run(current, &sky, error); /* only glass can tint it */
    for (int i = 0; done && i <= depth; i++) {
        done = trace(current, i ? depth + 1 - i : SOLID_HITS, is_hit, error);
        if (done && any_is_hit(current, is_hit)) {
            *any_hit = true;
            done = shade_hits(current, is_hit, error);
        }
    }
    free(is_hit);
    return done;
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

static bool blur(const frame *current, gpu_target *result, veneer_error *error) {
    const blur_level *levels = frame_is_refining(current) ? REFINED_LEVELS : ORDINARY_LEVELS;
    gpu_target *targets[] = {result, &current->shared->reflections.half_blurred};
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
            ONLY_GLOSSY_PIXELS,
            .inputs = {{"vn_unblurred", .texture = targets[i % 2]->color}},
            .params = {{"vn_stride", stride, 2},
                       SCREEN_FLOAT("vn_softening", i < 2 && softens ? SOFTENING : 0),
                       SCREEN_FLOAT("vn_least_radius", levels[i / 2].least_radius)},
        };
        if (!screen_pass_run(current, &blurring, error))
            return false;
    }
    return true;
}

static bool draw_layer(const frame *current, object_pass *glossy, surface_layer layer,
                       veneer_error *error) {
    reflection_targets *own = &current->shared->reflections;
    gpu_target *result = &own->results[layer];
    size_t opaque_count = glossy->list->opaque_count;
    bool is_empty =
        layer == LAYER_OPAQUE ? !opaque_count : glossy->list->draws.count == opaque_count;
    /* A compute shader writes every pixel, and a fragment shader only the glossy ones. */
    bool writes_all = host_program_is_compute(PROGRAM_REFLECTION_PACK);
    if (is_empty || !writes_all)
        clear(result);
    if (is_empty)
        return true;
    if (!writes_all) {
        clear(&own->half_blurred);
        clear(&own->hits);
    }
    clear(&own->lobes);
    const screen_pass pack = {
        .program = PROGRAM_REFLECTION_PACK,
        .target = result,
        ONLY_GLOSSY_PIXELS,
        .inputs = {{"vn_receivers", .texture = own->lobes.color},
                   {"vn_lobes", .texture = own->lobes.extra_colors[0]},
                   {"vn_hits", .texture = own->hits.color},
                   {"vn_hit_receivers", .texture = own->hits.extra_colors[0]},
                   {"vn_reflected", .texture = own->light.color}},
        .params = {SCREEN_FLOAT("vn_holds_sky", current->gpu->any_transparent)},
    };
    bool any_hit = false;
    return object_pass_draw_layer(current, glossy, layer, error) &&
           gather_light(current, &any_hit, error) && screen_pass_run(current, &pack, error) &&
           (!any_hit || blur(current, result, error));
}

bool reflections_draw(const frame *current, veneer_error *error) {
    object_pass glossy = object_pass_of_camera(current, current->lobes, &current->own->glossy);
    if (!ensure_targets(current, error) || !object_pass_list(current, &glossy, error))
        return false;
    shadow_maps_bind(current);
    for (surface_layer layer = 0; layer < frame_layer_count(current); layer++)
        if (!draw_layer(current, &glossy, layer, error))
            return false;
    return true;
}

void reflections_bind(const frame *current, surface_layer layer) {
    gpu_texture_bind(UNIT_REFLECTIONS, current->shared->reflections.results[layer].color,
                     samplers_exact(&current->shared->samplers));
}

void reflections_destroy(reflection_targets *targets) {
    gpu_target *all[] = {&targets->lobes,        &targets->hits,       &targets->light,
                         &targets->half_blurred, &targets->results[0], &targets->results[1]};
    for (size_t i = 0; i < COUNT_OF(all); i++)
        gpu_target_destroy(all[i]);
    gpu_buffer_destroy(&targets->materials_hit);
}
