#include "render/passes.h"

#include "gpu/device.h"
#include "render/composite.h"
#include "render/effects.h"
#include "render/frame.h"
#include "render/ground.h"
#include "render/guides.h"
#include "render/object_pass.h"
#include "render/occlusion.h"
#include "render/rays/scene.h"
#include "render/receivers.h"
#include "render/reflections.h"
#include "render/refractions.h"
#include "render/screen_pass.h"
#include "render/shadow_maps.h"
#include "render/timing.h"
#include "render/transparency.h"
#include "render/view.h"
#include "shader/bindings.h"

/* ---- Conditions ---- */

static bool is_color(const frame *current) {
    return current->wanted->channel == VENEER_CHANNEL_COLOR;
}

static bool is_composite(const frame *current) {
    return current->wanted->composite;
}

static bool has_shadows(const frame *current) {
    return current->shadow_flags & VARIANT_SHADOWS;
}

static bool has_occlusion(const frame *current) {
    return current->shadow_flags & VARIANT_OCCLUSION;
}

static bool has_reflections(const frame *current) {
    return current->key.flags & VARIANT_REFLECTIONS;
}

static bool has_refractions(const frame *current) {
    return current->key.flags & VARIANT_REFRACTIONS;
}

static bool traces_rays(const frame *current) {
    return has_occlusion(current) || has_reflections(current) || has_refractions(current);
}

static bool has_ground(const frame *current) {
    return is_color(current) && has_shadows(current) && current->scene->settings.ground;
}

static bool may_read_scene(const frame *current) {
    return is_color(current) && current->gpu->any_reads_scene;
}

static bool has_transparency(const frame *current) {
    return current->gpu->any_transparent;
}

static bool needs_normals(const frame *current) {
    return is_color(current) && current->gpu->any_reads_normals;
}

/* Lines would be taken for objects' numbers. */
static bool takes_guides(const frame *current) {
    return current->wanted->channel != VENEER_CHANNEL_OBJECT_ID;
}

static bool has_edges(const frame *current) {
    return takes_guides(current) &&
           (current->wanted->wireframe || current->wanted->channel == VENEER_CHANNEL_WIREFRAME);
}

static bool has_tangent_frames(const frame *current) {
    return takes_guides(current) && current->wanted->tangent_frames;
}

static bool has_selection(const frame *current) {
    return takes_guides(current) && current->wanted->has_selection;
}

static bool needs_resolving(const frame *current) {
    return current->linear || current->drawn.samples > 1 || current->set_count > 1;
}

/* llvmpipe compiles its own MSAA resolve anew in every process, which takes longer than a frame. */
static bool resolves_in_shader(const frame *current) {
    return needs_resolving(current) && (current->linear || gpu_is_software());
}

static bool resolves_in_driver(const frame *current) {
    return needs_resolving(current) && !resolves_in_shader(current);
}

/* ---- Passes ---- */

static object_pass camera_pass(const frame *current) {
    return object_pass_of_camera(current, current->channel, &current->own->objects);
}

/* A prepass of the opaque scene's normals, for vn_scene_normal. */
static bool draw_scene_normals(const frame *current, veneer_error *error) {
    gpu_target *target = &current->shared->scene_normals;
    object_pass objects =
        object_pass_of_camera(current, output_get(VENEER_CHANNEL_NORMAL), &current->own->objects);
    const gpu_target_desc desc = {current->drawn.width, current->drawn.height,
                                  .format = objects.writes->format, .depth_format = GPU_DEPTH32F};
    if (!gpu_target_ensure(target, &desc, error) || !object_pass_list(current, &objects, error))
        return false;
    gpu_target_bind(target);
    gpu_target_clear(target, (float[4]){0});
    gpu_texture_bind(UNIT_SCENE_NORMALS, target->color, samplers_exact(&current->shared->samplers));
    return object_pass_draw_layer(current, &objects, LAYER_OPAQUE, error);
}

void passes_bind_layer(const frame *current, surface_layer layer) {
    if (has_occlusion(current))
        occlusion_bind(current, layer);
    if (has_reflections(current))
        reflections_bind(current, layer);
}

/* Clears the picture, binds what lights it, and finds the objects in view. */
static bool begin_picture(const frame *current, veneer_error *error) {
    gpu_target *target = &current->shared->samples;
    if (!gpu_target_ensure(target, &current->drawn, error))
        return false;
    /* Where tone mapping comes later, alpha counts only what is drawn. */
    float color[4] = {0};
    if (!current->linear || current->screen_key.flags & VARIANT_BACKDROP_IN_TARGET)
        glm_vec3_copy((float *)current->backdrop, color);
    color[3] = current->linear ? 0 : current->backdrop[3];
    gpu_target_bind(target);
    gpu_target_clear(target, color);
    if (has_shadows(current))
        shadow_maps_bind(current);
    passes_bind_layer(current, LAYER_OPAQUE);

    const object_pass objects = camera_pass(current);
    if (!object_pass_list(current, &objects, error))
        return false;
    current->own->stats.objects_drawn = objects.list->object_count;
    return true;
}

static bool draw_opaque(const frame *current, veneer_error *error) {
    object_pass objects = camera_pass(current);
    return object_pass_draw_layer(current, &objects, LAYER_OPAQUE, error);
}

static bool draw_transparent(const frame *current, veneer_error *error) {
    object_pass objects = camera_pass(current);
    passes_bind_layer(current, LAYER_TRANSPARENT);
    if (objects.writes->lists_fragments)
        return transparency_draw(current, &objects, &current->shared->samples, error);
    return object_pass_draw_layer(current, &objects, LAYER_TRANSPARENT, error);
}

/* The inputs of screen/background.glsl. */
static void name_background(const frame *current, screen_input inputs[2]) {
    if (!current->scene->surroundings)
        return;
    const uploaded_textures *light = current->scene->surroundings->on_gpu;
    gpu_sampler sampler = samplers_get(&current->shared->samplers, &SAMPLED_AS_PANORAMA);
    inputs[0] = (screen_input){"vn_environment_levels", light->main, sampler};
    inputs[1] =
        (screen_input){"vn_panorama", light->second.name ? light->second : light->main, sampler};
}

static bool draw_background(const frame *current, veneer_error *error) {
    screen_pass background = {.program = PROGRAM_BACKGROUND, .target = &current->shared->samples};
    name_background(current, background.inputs);
    return screen_pass_run(current, &background, error);
}

/* Copies the opaque scene, with mip levels, for the transparent passes that read it. */
static bool copy_scene(const frame *current, veneer_error *error) {
    if (!current->own->objects.reads_scene)
        return true; /* none of them is in view */
    veneer_renderer *shared = current->shared;
    gpu_target *copy = &shared->scene_copy;
    int width = current->drawn.width, height = current->drawn.height;
    const gpu_target_desc desc = {width, height, .format = GPU_RGBA16F,
                                  .depth_format = GPU_DEPTH32F,
                                  .mip_levels = ilogb(width > height ? width : height)};
    screen_pass copying = {
        .program = PROGRAM_COPY_SCENE,
        .target = copy,
        .raster.depth_test = VENEER_DEPTH_ALWAYS,
        .inputs = {{"vn_samples", .texture = shared->samples.color}},
        .params = {{"vn_backdrop", current->backdrop, 4}},
    };
    name_background(current, &copying.inputs[1]);
    if (!gpu_target_ensure(copy, &desc, error) || !screen_pass_run(current, &copying, error))
        return false;
    gpu_target_resolve_depth(&shared->samples, copy);
    gpu_target_make_mips(copy);
    const texture_desc clamped = {.wrap = {WRAP_CLAMP, WRAP_CLAMP}};
    gpu_texture_bind(UNIT_SCENE_COLOR, copy->color, samplers_get(&shared->samplers, &clamped));
    gpu_texture_bind(UNIT_SCENE_DEPTH, copy->depth, (gpu_sampler){0});
    return true;
}

static bool resolve_in_driver(const frame *current, veneer_error *error) {
    veneer_renderer *shared = current->shared;
    if (!gpu_target_ensure(&shared->pixels, &current->finished, error))
        return false;
    gpu_target_resolve(&shared->samples, &shared->pixels);
    return true;
}

static bool resolve_in_shader(const frame *current, veneer_error *error) {
    veneer_renderer *shared = current->shared;
    const screen_pass resolve = {
        .program = PROGRAM_RESOLVE,
        .target = &shared->pixels,
        .inputs = {{"vn_samples", .texture = shared->samples.color},
                   {"vn_callers_color", .texture = shared->callers.color}},
        .params = {{"vn_backdrop", current->backdrop, 4}},
    };
    /* Where it only stands in for the driver's resolve, it is not counted as a draw call. */
    current->own->stats.draw_calls -= !current->linear;
    return gpu_target_ensure(&shared->pixels, &current->finished, error) &&
           screen_pass_run(current, &resolve, error);
}

/* ---- The list ---- */

typedef struct pass {
    const char *name; /* as veneer_time_frame gives it */
    bool (*run)(const frame *current, veneer_error *error);
    bool (*condition)(const frame *current); /* NULL means always */
    /* What it draws with at the normal quality, for passes_compile. */
    output_id output; /* zero means none beyond the frame's channel */
    host_program programs[3];
} pass;

static const pass passes[] = {
    {"shadow fitting", receivers_fit_shadows, has_shadows, .output = OUTPUT_RECEIVERS},
    {"shadow maps", shadow_maps_draw, has_shadows, OUTPUT_SHADOW_DEPTH, {PROGRAM_BLOCKER_BOUNDS}},
    {"ray scene", ray_scene_update, .condition = traces_rays},
    {"ambient occlusion", occlusion_draw, has_occlusion,
     .programs = {PROGRAM_OCCLUSION_TRACE, PROGRAM_OCCLUSION_FILTER}},
    {"reflections", reflections_draw, has_reflections, .output = OUTPUT_FLAT_LOBES},
    {"scene normals", draw_scene_normals, needs_normals,
     .output = (output_id)VENEER_CHANNEL_NORMAL},
    {"clearing and culling", begin_picture, .condition = NULL},
    {"compositing", composite_import, is_composite, .programs = {PROGRAM_COMPOSITE_IMPORT}},
    {"opaque", draw_opaque, .condition = NULL},
    {"background", draw_background, frame_has_background, .programs = {PROGRAM_BACKGROUND}},
    {"ground", ground_draw, has_ground, .programs = {PROGRAM_GROUND, PROGRAM_GROUND_RECEIVER}},
    {"scene copy", copy_scene, may_read_scene, .programs = {PROGRAM_COPY_SCENE}},
    {"refractions", refractions_draw, has_refractions, .output = OUTPUT_VOLUME_LOBES},
    {"transparent", draw_transparent, has_transparency,
     .programs = {PROGRAM_LIST_SORT, PROGRAM_LIST_COMPOSE}},
    {"effects", effects_draw, frame_has_effects, .programs = {PROGRAM_EFFECT_INPUT}},
    {"wireframe", guides_draw_edges, has_edges, .output = OUTPUT_EDGES},
    {"tangent frames", guides_draw_tangent_frames, .condition = has_tangent_frames},
    {"selection", guides_draw_selection, has_selection, .programs = {PROGRAM_SELECTION}},
    {"resolve", resolve_in_driver, .condition = resolves_in_driver},
    {"resolve", resolve_in_shader, resolves_in_shader, .programs = {PROGRAM_RESOLVE}},
};

static bool is_needed(const pass *each, const frame *current) {
    return !each->condition || each->condition(current);
}

static bool run_if_needed(const pass *each, const frame *current, veneer_error *error) {
    if (!is_needed(each, current))
        return true;
    timing_begin_pass(current, each->name);
    return each->run(current, error);
}

const gpu_target *passes_run(const frame *current, veneer_error *error) {
    for (const pass *each = passes; each < passes + COUNT_OF(passes); each++)
        if (!run_if_needed(each, current, error))
            return NULL;
    timing_begin_pass(current, NULL);
    return needs_resolving(current) ? &current->shared->pixels : &current->shared->samples;
}

bool passes_prepare_shading(frame *current, veneer_error *error) {
    view_begin_frame(current, VENEER_NONE);
    bool done = frame_begin_set(current, 0, error);
    /* The opaque scene is needed only for its copy. */
    for (const pass *each = passes;
         done && each->run != (may_read_scene(current) ? draw_transparent : draw_opaque); each++)
        done = run_if_needed(each, current, error);
    return done;
}

static bool compile_pass(const pass *each, const frame *current, veneer_error *error) {
    for (size_t i = 0; i < COUNT_OF(each->programs) && each->programs[i]; i++)
        if (!screen_pass_program(current, each->programs[i], error))
            return false;
    return !each->output || object_pass_compile(current, output_get(each->output), error);
}

bool passes_compile(const frame *current, veneer_error *error) {
    bool compiled =
        object_pass_compile(current, current->channel, error) && effects_compile(current, error);
    for (const pass *each = passes; compiled && each < passes + COUNT_OF(passes); each++)
        compiled = !is_needed(each, current) || compile_pass(each, current, error);
    return compiled;
}
