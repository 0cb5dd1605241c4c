#include "render/passes.h"

#include "gpu/device.h"
#include "render/composite.h"
#include "render/draw_objects.h"
#include "render/ground.h"
#include "render/guides.h"
#include "render/occlusion.h"
#include "render/screen.h"
#include "render/shadow_maps.h"
#include "shader/bindings.h"

static bool is_color(const frame *current) {
    return current->wanted->channel == VENEER_CHANNEL_COLOR;
}

static bool has_shadows(const frame *current) {
    return current->shadow_flags & VARIANT_SHADOWS;
}

/* This goes before the shadow maps, to keep a software driver busy while their programs are made.
 */
static bool has_first_occlusion(const frame *current) {
    return current->shadow_flags & VARIANT_OCCLUSION && !frame_is_refining(current);
}

/* This goes after them, since the light that it bounces has shadows. */
static bool has_refined_occlusion(const frame *current) {
    return current->shadow_flags & VARIANT_OCCLUSION && frame_is_refining(current);
}

static bool has_ground(const frame *current) {
    return has_shadows(current) && current->scene->settings.ground;
}

/* First of all, so that a software driver does it while the first programs are made. */
static bool clear(const frame *current, veneer_error *error) {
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
    return true;
}

static bool begin(const frame *current, veneer_error *error) {
    gpu_target_bind(&current->shared->samples);
    if (!objects_list(current, &current->camera, error))
        return false;
    current->scene->last_frame.objects_drawn = current->camera.list->object_count;
    return true;
}

static bool is_composite(const frame *current) {
    return current->screen_key.flags & VARIANT_COMPOSITE;
}

static bool draw_opaque(const frame *current, veneer_error *error) {
    return objects_draw(current, &current->camera, 0, current->camera.list->first_late, error);
}

static bool has_sky(const frame *current) {
    return is_color(current) && current->scene->surroundings &&
           current->scene->settings.environment_background && !current->wanted->transparent &&
           !is_composite(current);
}

static bool draw_sky(const frame *current, veneer_error *error) {
    return screen_pass(current, &(screen_draw){.program = PROGRAM_BACKGROUND}, error);
}

static bool reads_scene(const frame *current) {
    return is_color(current) && current->camera.list->reads_scene;
}

static bool copy_scene(const frame *current, veneer_error *error) {
    veneer_renderer *shared = current->shared;
    int width = current->drawn.width, height = current->drawn.height;
    const gpu_target_desc desc = {
        width, height, 1, GPU_RGBA16F, GPU_DEPTH32F, ilogb(width > height ? width : height)};
    if (!gpu_target_ensure(&shared->behind, &desc, error))
        return false;
    gpu_target_bind(&shared->behind);
    if (!screen_pass(current,
                     &(screen_draw){PROGRAM_BEHIND,
                                    {.depth_test = VENEER_DEPTH_ALWAYS},
                                    current->backdrop,
                                    4,
                                    .inputs = {shared->samples.color}},
                     error))
        return false;
    gpu_target_resolve_depth(&shared->samples, &shared->behind);
    gpu_target_make_mips(&shared->behind);
    const texture_desc clamped = {.wrap = {WRAP_CLAMP, WRAP_CLAMP}};
    gpu_texture_bind(UNIT_BEHIND_COLOR, shared->behind.color,
                     samplers_get(&shared->samplers, &clamped));
    gpu_texture_bind(UNIT_BEHIND_DEPTH, shared->behind.depth, (gpu_sampler){0});
    gpu_target_bind(&shared->samples);
    return true;
}

static bool draw_late(const frame *current, veneer_error *error) {
    const draw_list *list = current->camera.list;
    return objects_draw(current, &current->camera, list->first_late, list->draws.count, error);
}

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

static bool resolve(const frame *current, veneer_error *error) {
    veneer_renderer *shared = current->shared;
    if (!gpu_target_ensure(&shared->pixels, &current->finished, error))
        return false;
    /* llvmpipe compiles its own resolve anew in every process, which takes longer than a frame. */
    if (!current->linear && !gpu_is_software()) {
        gpu_target_resolve(&shared->samples, &shared->pixels);
        return true;
    }
    gpu_target_bind(&shared->pixels);
    current->scene->last_frame.draw_calls -= !current->linear; /* it stands in for the driver's */
    return screen_pass(current,
                       &(screen_draw){PROGRAM_RESOLVE,
                                      {.depth_test = VENEER_DEPTH_ALWAYS},
                                      current->backdrop,
                                      4,
                                      .inputs = {shared->samples.color}},
                       error);
}

/* In order. One with no condition always runs. */
static const struct {
    bool (*run)(const frame *current, veneer_error *error);
    bool (*condition)(const frame *current);
} passes[] = {
    {clear, NULL},
    {occlusion_find_focus, has_shadows},
    {occlusion_draw, has_first_occlusion},
    {shadow_maps_draw, has_shadows},
    {occlusion_draw, has_refined_occlusion},
    {begin, NULL},
    {composite_import, is_composite},
    {draw_opaque, NULL},
    {draw_sky, has_sky},
    {ground_draw, has_ground},
    {copy_scene, reads_scene},
    {draw_late, NULL},
    {guides_draw_edges, has_edges},
    {guides_draw_tangent_frames, has_tangent_frames},
    {guides_draw_selection, has_selection},
    {resolve, needs_resolving},
};

const gpu_target *passes_run(const frame *current, veneer_error *error) {
    for (size_t i = 0; i < COUNT_OF(passes); i++)
        if ((!passes[i].condition || passes[i].condition(current)) &&
            !passes[i].run(current, error))
            return NULL;
    return needs_resolving(current) ? &current->shared->pixels : &current->shared->samples;
}
