#include "render/frame.h"

#include "gpu/device.h"
#include "render/buffers.h"
#include "render/prepare.h"
#include "render/uniform_blocks.h"
#include "shader/bindings.h"
#include "world/framing.h"

enum { DEFAULT_SAMPLES = 4, MAX_SAMPLES = 1024, BEST_SETS = 1 + 64 };
/* The standard pattern of 16 samples lies off the pixel's centre; that of 8 does not. */
enum { MAX_MSAA = 8 };

static bool check(const veneer_scene *scene, const veneer_frame *wanted, veneer_error *error) {
    if (wanted->width < 1 || wanted->height < 1 || wanted->width > LIMIT_OUTPUT_SIDE ||
        wanted->height > LIMIT_OUTPUT_SIDE)
        return fail(error, "the frame is %dx%d; the output size limit is 1 to %d pixels a side",
                    wanted->width, wanted->height, LIMIT_OUTPUT_SIDE);
    if ((unsigned)wanted->channel >= VENEER_CHANNEL_COUNT)
        return fail(error, "the frame's channel, %d, is unknown", (int)wanted->channel);
    if (wanted->quality > VENEER_QUALITY_BEST)
        return fail(error, "the frame's quality, %d, is unknown", (int)wanted->quality);
    if (wanted->has_selection && (wanted->selection >= scene->objects.count ||
                                  scene->objects.items[wanted->selection].node == VENEER_NONE))
        return fail(error, "the frame selects object %u, which is not among the %zu",
                    wanted->selection, scene->objects.count);
    if (!wanted->view_from_world != !wanted->clip_from_view)
        return fail(error,
                    "the frame has one of `view_from_world` and `clip_from_view`, and needs both");
    if (wanted->share_depth && !(wanted->composite && wanted->clip_from_view))
        return fail(
            error,
            "`share_depth` needs `composite`, and the matrices that the depth was drawn with");
    if ((wanted->composite || wanted->linear) && wanted->channel != VENEER_CHANNEL_COLOR)
        return fail(error, "`composite` and `linear` are only for the colour channel");
    return true;
}

static bool project(frame *current, veneer_error *error) {
    const veneer_frame *wanted = current->wanted;
    if (wanted->clip_from_view)
        return camera_from_matrices(wanted->view_from_world, wanted->clip_from_view,
                                    wanted->depth_range, wanted->width, wanted->height,
                                    &current->camera, error);
    veneer_camera camera =
        wanted->camera
            ? *wanted->camera
            : veneer_get_camera(current->scene, (float)wanted->width / (float)wanted->height);
    if (!camera_check(&camera, error))
        return false;
    cull_box whole = cull_whole(&current->scene->batched.bounds);
    current->camera = camera_project(&camera, framing_frustum(current->scene, &camera),
                                     wanted->width, wanted->height, &whole.bounds,
                                     whole.flags & CULL_UNBOUNDED || wanted->tangent_frames);
    return true;
}

/* The frame's `light_rotation`, as a rotation about the scene's centre. */
static affine light_turn(const frame *current) {
    const float *q = current->wanted->light_rotation;
    if (!(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] > 0))
        return AFFINE_IDENTITY;
    float centre[3], turned[3];
    box_centre(&current->scene->framed_bounds, centre);
    affine turn = affine_compose(GLM_VEC3_ZERO, q, GLM_VEC3_ONE);
    affine_apply(&turn, centre, 0, turned);
    for (int i = 0; i < 3; i++)
        turn.rows[i][3] = centre[i] - turned[i];
    return turn;
}

/* More samples than the driver's MSAA gives are drawn in several sets. */
static void count_samples(frame *current) {
    const veneer_frame *wanted = current->wanted;
    int samples = wanted->samples > 0                       ? wanted->samples
                  : wanted->quality == VENEER_QUALITY_DRAFT ? 1
                                                            : DEFAULT_SAMPLES;
    samples = wanted->channel != VENEER_CHANNEL_COLOR ? 1
              : samples < MAX_SAMPLES                 ? samples
                                                      : MAX_SAMPLES;
    int at_once = gpu_nearest_samples(samples < MAX_MSAA ? samples : MAX_MSAA);
    current->drawn.samples = at_once;
    current->set_count = (uint32_t)((samples + at_once - 1) / at_once);
    if (wanted->channel == VENEER_CHANNEL_COLOR && wanted->quality == VENEER_QUALITY_BEST) {
        /* The sets antialias by themselves. With MSAA, llvmpipe would shade a block of pixels for
         * each small triangle, and take as long for a small picture as for a large one. */
        current->drawn.samples = gpu_nearest_samples(gpu_is_software() ? 1 : DEFAULT_SAMPLES);
        current->set_count = samples > BEST_SETS ? (uint32_t)samples : BEST_SETS;
    }
}

/* Opaque surfaces are tone mapped as they are drawn, straight to 8-bit sRGB, which saves a pass.
 * Blending needs light above 1 kept until the end, and a clear background needs coverage divided
 * out, so those take a half-float target. A `linear` frame keeps exact floats throughout. */
static void choose_targets(frame *current) {
    const veneer_frame *wanted = current->wanted;
    bool is_color = wanted->channel == VENEER_CHANNEL_COLOR;
    current->linear = is_color && (wanted->transparent || wanted->composite || wanted->linear ||
                                   current->gpu->any_transparent || frame_has_effects(current));
    /* Compositing finishes in half floats, so that untouched pixels come back exactly. */
    gpu_format format = wanted->linear      ? GPU_RGBA32F
                        : wanted->composite ? GPU_RGBA16F
                                            : current->channel->format;
    current->finished = (gpu_target_desc){wanted->width, wanted->height, 1, .format = format};
    current->drawn = current->finished;
    current->drawn.format = current->linear && !wanted->linear ? GPU_RGBA16F : format;
    current->drawn.depth_format = GPU_DEPTH32F;
    count_samples(current);
    if (is_color && !wanted->transparent)
        glm_vec4(current->scene->settings.background, 1, current->backdrop);
}

static bool stands_inside_scene(const frame *current) {
    box whole = cull_whole(&current->scene->batched.bounds).bounds;
    const veneer_view *camera = &current->camera.view;
    bool is_inside = !camera->orthographic;
    for (int i = 0; i < 3; i++)
        is_inside &= whole.low[i] < camera->position[i] && camera->position[i] < whole.high[i];
    return is_inside;
}

/* Indoors, most light has bounced. Around a model that stands alone on the ground, hardly any has.
 */
static bool may_estimate_bounce(const frame *current) {
    const veneer_settings *settings = &current->scene->settings;
    return !settings->shadows || current->wanted->quality == VENEER_QUALITY_DRAFT ||
           (settings->ground && !stands_inside_scene(current));
}

static const output *choose_lobes(const frame *current) {
    if (current->wanted->quality == VENEER_QUALITY_BEST)
        return output_get(OUTPUT_GLOSSY_LOBES);
    return output_get(current->estimates_bounce ? OUTPUT_FLAT_LOBES : OUTPUT_MIRROR_LOBES);
}

static bool draws_any_object(const frame *current, const output *writes) {
    const veneer_scene *scene = current->scene;
    for (uint32_t i = 0; i < scene->primitives.count; i++)
        if (scene->primitives.items[i].object_count && draw_takes_primitive(scene, writes, i))
            return true;
    return false;
}

/* Whether there is any light to occlude. Indoors and at the best quality, the light that bounces
 * off lit surfaces counts too. */
static bool has_ambient_light(const frame *current) {
    const veneer_scene *scene = current->scene;
    return current->wanted->quality == VENEER_QUALITY_BEST ||
           (!current->estimates_bounce && stands_inside_scene(current)) ||
           glm_vec3_max((float *)scene->settings.ambient) > 0 ||
           (scene->surroundings && scene->settings.environment_intensity > 0);
}

/* What is traced beyond ambient occlusion. */
static uint32_t choose_ray_flags(const frame *current) {
    const veneer_frame *wanted = current->wanted;
    bool is_color = wanted->channel == VENEER_CHANNEL_COLOR;
    /* Rays cannot meet what a caller has drawn. */
    bool refracts = is_color && !wanted->composite && wanted->quality != VENEER_QUALITY_DRAFT &&
                    draws_any_object(current, output_get(OUTPUT_VOLUME_LOBES));
    bool samples_sky =
        is_color && wanted->quality == VENEER_QUALITY_BEST && current->scene->surroundings;
    return (draws_any_object(current, current->lobes) ? VARIANT_REFLECTIONS : 0) |
           (refracts ? VARIANT_REFRACTIONS : 0) | (samples_sky ? VARIANT_SAMPLES_SKY : 0);
}

static bool has_very_soft_light(const frame *current) {
    const float least_softness = 0.1f;
    const light_list *lights = &current->gpu->lights;
    for (size_t i = 0; i < lights->descs.count; i++)
        if (!lights->descs.items[i]->no_shadow &&
            lights->descs.items[i]->softness >= least_softness)
            return true;
    return false;
}

static void choose_keys(frame *current) {
    const veneer_frame *wanted = current->wanted;
    const veneer_settings *settings = &current->scene->settings;
    uint32_t tonemap = wanted->linear ? VENEER_TONEMAP_NONE : settings->tonemap;
    uint32_t common = (current->scene->surroundings ? VARIANT_ENVIRONMENT : 0) |
                      (wanted->linear ? VARIANT_UNCLAMPED : 0);
    if (current->channel->is_lit && (settings->shadows || settings->ground))
        current->shadow_flags =
            VARIANT_SHADOWS | (has_ambient_light(current) ? VARIANT_OCCLUSION : 0);
    if (current->shadow_flags && wanted->quality != VENEER_QUALITY_DRAFT &&
        has_very_soft_light(current))
        current->shadow_flags |= VARIANT_VERY_SOFT_LIGHTS;
    current->key =
        (variant_key){.flags = common | (wanted->no_normal_maps ? VARIANT_NO_NORMAL_MAPS : 0) |
                               (settings->shadows ? current->shadow_flags : 0),
                      .tonemap = current->linear ? VENEER_TONEMAP_NONE : tonemap};
    if (current->key.flags & VARIANT_SHADOWS)
        current->key.flags |= choose_ray_flags(current);
    lights_fill_key(&current->gpu->lights, &current->key);
    current->screen_key = (variant_key){
        .flags = common | (current->linear ? VARIANT_LINEAR_TARGET : 0) |
                 (settings->environment_blur > 0 ? VARIANT_BLURRED_BACKGROUND : 0) |
                 (wanted->composite ? VARIANT_COMPOSITE | VARIANT_BACKDROP_IN_TARGET : 0) |
                 (current->gpu->any_special_blend ? VARIANT_BACKDROP_IN_TARGET : 0) |
                 (frame_has_effects(current) ? VARIANT_EFFECTS | VARIANT_BACKDROP_IN_TARGET : 0),
        .samples = (uint32_t)current->drawn.samples,
        .tonemap = tonemap};
}

veneer_frame frame_as_plain_picture(const veneer_frame *wanted) {
    veneer_frame plain = *wanted;
    plain.channel = VENEER_CHANNEL_COLOR;
    plain.composite = plain.share_depth = false;
    plain.quality = plain.quality == VENEER_QUALITY_BEST ? VENEER_QUALITY_NORMAL : plain.quality;
    plain.samples = plain.samples > DEFAULT_SAMPLES ? DEFAULT_SAMPLES : plain.samples;
    return plain;
}

bool frame_begin(frame *current, veneer_scene *scene, const veneer_frame *wanted,
                 veneer_error *error) {
    scene_renderer *gpu = scene->renderer;
    *current = (frame){.scene = scene, .gpu = gpu, .shared = gpu->shared, .wanted = wanted};
    veneer_pose(scene, wanted->time);
    if (!check(scene, wanted, error) || !prepare_scene(scene, error) || !project(current, error))
        return false;
    current->channel = output_get((int)wanted->channel);
    affine turn = light_turn(current);
    float half_angle = glm_rad(scene->settings.environment_rotation_degrees) / 2;
    affine spin = affine_compose(GLM_VEC3_ZERO, (float[]){0, sinf(half_angle), 0, cosf(half_angle)},
                                 GLM_VEC3_ONE);
    current->world_from_environment = affine_multiply(&turn, &spin);
    lights_gather(&gpu->lights, scene, &turn);
    current->estimates_bounce = may_estimate_bounce(current);
    current->lobes = choose_lobes(current);
    choose_targets(current);
    choose_keys(current);
    return true;
}

static uint32_t greatest_common_divisor(uint32_t a, uint32_t b) {
    return b ? greatest_common_divisor(b, a % b) : a;
}

/* In pixels. At the best quality, the sets spread the point that is shaded over the whole pixel.
 * Otherwise they fill the gaps between the driver's MSAA samples, on both axes. */
static void find_jitter(const frame *current, float pixels[2]) {
    double count = current->set_count, set = current->set;
    if (current->wanted->quality == VENEER_QUALITY_BEST) {
        /* The R2 sequence. The first set that refines is centred too, since later sets reuse its
         * receivers. */
        set = fmax(set - 1, 0);
        pixels[0] = (float)(fmod(0.5 + set * 0.7548776662, 1) - 0.5);
        pixels[1] = (float)(fmod(0.5 + set * 0.5698402910, 1) - 0.5);
        /* A box filter of one pixel leaves steps in outlines. MSAA widens the filter; without MSAA,
         * the outer points are moved outward instead. */
        for (int i = 0; i < 2 && current->drawn.samples == 1; i++)
            pixels[i] += 8 * powf(pixels[i], 5);
        return;
    }
    /* A rank-1 lattice. Each set has a row of its own only if the stride and the count are coprime.
     */
    uint32_t stride = (uint32_t)sqrt(count) + 1;
    while (greatest_common_divisor(current->set_count, stride) != 1)
        stride++;
    pixels[0] = (float)(((set + 0.5) / count - 0.5) / current->drawn.samples);
    pixels[1] = (float)(((fmod(set * stride, count) + 0.5) / count - 0.5) / current->drawn.samples);
}

bool frame_begin_set(frame *current, uint32_t set, veneer_error *error) {
    veneer_scene *scene = current->scene;
    scene_renderer *gpu = current->gpu;
    current->set = set;
    find_jitter(current, current->jitter);
    current->jittered = camera_jitter(&current->camera, current->jitter);
    if (scene->surroundings) {
        const uploaded_textures *light = scene->surroundings->on_gpu;
        gpu_texture_bind(UNIT_ENVIRONMENT, light->main,
                         samplers_get(&current->shared->samplers, &SAMPLED_AS_PANORAMA));
    }
    /* A deformed object finds its pose by its number, and transparent fragments record it. */
    bool needs_numbers = current->channel->flags & VARIANT_OBJECT_NUMBER ||
                         scene->playing.players.count || gpu->any_transparent;
    return lights_bind(&gpu->lights, error) &&
           instances_send(&gpu->instances, scene, &current->shared->staging, needs_numbers,
                          error) &&
           poses_send(&gpu->poses, scene, error) && uniform_blocks_send(current, error) &&
           buffers_update(current, error);
}
