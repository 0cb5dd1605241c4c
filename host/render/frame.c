#include "render/frame.h"

#include "render/prepare.h"
#include "shader/bindings.h"
#include "world/framing.h"

#include <string.h>

enum { DEFAULT_SAMPLES = 4, MOST_SAMPLES = 1024, BEST_SETS = 64 };
/* The standard pattern of 16 samples lies off the pixel's centre; that of 8 does not. */
enum { MOST_AT_ONCE = 8 };

/* The block of shaders/host/frame.glsl. */
typedef struct frame_block {
    float clip_from_world[16], view_from_world[16], view_from_clip[16];
    float position[4], eye[4], view[4], ambient[4], picture[4], sampling[4];
    float environment_from_world[3][4];
    float grid_origin[4], grid_scale[4], grid_cells[4];
} frame_block;

static bool check(const veneer_scene *scene, const veneer_frame *wanted, veneer_error *error) {
    if (wanted->width < 1 || wanted->height < 1 || wanted->width > LIMIT_OUTPUT_SIDE ||
        wanted->height > LIMIT_OUTPUT_SIDE)
        return fail(error, "the frame is %dx%d; the output size limit is 1 to %d pixels a side",
                    wanted->width, wanted->height, LIMIT_OUTPUT_SIDE);
    if (wanted->channel >= VENEER_CHANNEL_COUNT)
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
                                    &current->unjittered, error);
    veneer_camera camera =
        wanted->camera
            ? *wanted->camera
            : veneer_get_camera(current->scene, (float)wanted->width / (float)wanted->height);
    if (!camera_check(&camera, error))
        return false;
    cull_box whole = cull_whole(&current->scene->batched.bounds);
    current->unjittered = camera_project(&camera, framing_frustum(current->scene, &camera),
                                         wanted->width, wanted->height, &whole.bounds,
                                         whole.flags & CULL_UNBOUNDED || wanted->tangent_frames);
    return true;
}

/* The frame's turning of all light, about the scene's centre. */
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

static gpu_format format_of(const veneer_frame *wanted) {
    veneer_channel channel = wanted->channel;
    if (wanted->linear)
        return GPU_RGBA32F;
    if (channel == VENEER_CHANNEL_COLOR || channel == VENEER_CHANNEL_ALBEDO ||
        channel == VENEER_CHANNEL_EMISSIVE || channel == VENEER_CHANNEL_WIREFRAME)
        return GPU_SRGBA8;
    return veneer_channel_bits(channel) == 16 ? GPU_RGBA16 : GPU_RGBA8;
}

/* What the driver cannot give at once is drawn in several sets. */
static void count_samples(frame *current) {
    const veneer_frame *wanted = current->wanted;
    int samples = wanted->samples > 0                       ? wanted->samples
                  : wanted->quality == VENEER_QUALITY_DRAFT ? 1
                                                            : DEFAULT_SAMPLES;
    samples = wanted->channel != VENEER_CHANNEL_COLOR ? 1
              : samples < MOST_SAMPLES                ? samples
                                                      : MOST_SAMPLES;
    int at_once = gpu_nearest_samples(samples < MOST_AT_ONCE ? samples : MOST_AT_ONCE);
    current->drawn.samples = at_once;
    current->set_count = (uint32_t)((samples + at_once - 1) / at_once);
    if (wanted->channel == VENEER_CHANNEL_COLOR && wanted->quality == VENEER_QUALITY_BEST) {
        current->drawn.samples = gpu_nearest_samples(DEFAULT_SAMPLES);
        current->set_count = samples > BEST_SETS ? (uint32_t)samples : BEST_SETS;
    }
}

/* Opaque surfaces are tone mapped as they are drawn, straight to 8-bit sRGB, which saves a pass.
 * Blending needs light above 1 kept until the end, and a clear background needs coverage divided
 * out, so those take a half-float target. */
static void choose_targets(frame *current) {
    const veneer_frame *wanted = current->wanted;
    bool is_color = wanted->channel == VENEER_CHANNEL_COLOR;
    current->linear = is_color && (wanted->transparent || wanted->composite || wanted->linear ||
                                   current->gpu->any_late);
    current->finished =
        (gpu_target_desc){wanted->width, wanted->height, 1, format_of(wanted), GPU_NO_FORMAT, 0};
    current->drawn = current->finished;
    current->drawn.format = current->linear ? GPU_RGBA16F : current->finished.format;
    current->drawn.depth_format = GPU_DEPTH32F;
    if (wanted->composite)
        current->finished.format = GPU_RGBA16F; /* so that what is untouched comes back exactly */
    count_samples(current);
    if (is_color && !wanted->transparent)
        glm_vec4(current->scene->settings.background, 1, current->backdrop);
}

/* At the best quality, surfaces light each other. */
static bool has_light_all_round(const frame *current) {
    const veneer_scene *scene = current->scene;
    return current->wanted->quality == VENEER_QUALITY_BEST ||
           glm_vec3_max((float *)scene->settings.ambient) > 0 ||
           (scene->surroundings && scene->settings.environment_intensity > 0);
}

static void choose_keys(frame *current) {
    const veneer_frame *wanted = current->wanted;
    const veneer_settings *settings = &current->scene->settings;
    uint8_t tonemap = wanted->linear ? VENEER_TONEMAP_NONE : (uint8_t)settings->tonemap;
    uint32_t shared = current->scene->surroundings ? VARIANT_ENVIRONMENT : 0;
    current->key =
        (variant_key){.flags = shared | (wanted->no_normal_maps ? VARIANT_NO_NORMAL_MAPS : 0),
                      .output = (uint8_t)wanted->channel,
                      .tonemap = current->linear ? VENEER_TONEMAP_NONE : tonemap};
    if (wanted->channel == VENEER_CHANNEL_COLOR && (settings->shadows || settings->ground))
        current->shadow_flags =
            VARIANT_SHADOWS | (has_light_all_round(current) ? VARIANT_OCCLUSION : 0);
    current->key.flags |= settings->shadows ? current->shadow_flags : 0;
    lights_fill_key(&current->gpu->lights, &current->key);
    current->screen_key = (variant_key){
        .flags = shared | (current->linear ? VARIANT_LINEAR_TARGET : 0) |
                 (settings->environment_blur > 0 ? VARIANT_BLURRED : 0) |
                 (wanted->composite ? VARIANT_COMPOSITE | VARIANT_BACKDROP_IN_TARGET : 0) |
                 (current->gpu->any_special_blend ? VARIANT_BACKDROP_IN_TARGET : 0) |
                 (wanted->linear ? VARIANT_UNCLIPPED : 0),
        .samples = (uint16_t)current->drawn.samples,
        .tonemap = tonemap};
}

bool frame_begin(frame *current, veneer_scene *scene, const veneer_frame *wanted,
                 veneer_error *error) {
    scene_renderer *gpu = scene->renderer;
    *current = (frame){scene, gpu, gpu->shared, wanted,
                       .camera = {.list = &gpu->camera_list, .output = (int)wanted->channel}};
    veneer_pose(scene, wanted->time);
    if (!check(scene, wanted, error) || !prepare_scene(scene, error) || !project(current, error))
        return false;
    affine turn = light_turn(current);
    float half_angle = glm_rad(scene->settings.environment_rotation_degrees) / 2;
    affine spin = affine_compose(GLM_VEC3_ZERO, (float[]){0, sinf(half_angle), 0, cosf(half_angle)},
                                 GLM_VEC3_ONE);
    current->world_from_environment = affine_multiply(&turn, &spin);
    lights_gather(&gpu->lights, scene, &turn);
    choose_targets(current);
    choose_keys(current);
    return true;
}

/* In pixels. At the best quality, the sets spread the pixel's centre, where it is shaded, over the
 * whole pixel. Otherwise they fill the gaps between the driver's samples, on both axes. */
static void find_jitter(const frame *current, float pixels[2]) {
    double count = current->set_count, set = current->set;
    if (current->wanted->quality == VENEER_QUALITY_BEST) {
        /* The R2 sequence. The first set that refines is centred too, for what it leaves to others.
         */
        set = fmax(set - 1, 0);
        pixels[0] = (float)(fmod(0.5 + set * 0.7548776662, 1) - 0.5);
        pixels[1] = (float)(fmod(0.5 + set * 0.5698402910, 1) - 0.5);
        return;
    }
    uint32_t stride = (uint32_t)sqrt(count) + 1;
    while (current->set_count % stride == 0 && stride < current->set_count)
        stride++;
    pixels[0] = (float)(((set + 0.5) / count - 0.5) / current->drawn.samples);
    pixels[1] = (float)(((fmod(set * stride, count) + 0.5) / count - 0.5) / current->drawn.samples);
}

/* How far the scene's nearest and farthest corners are, along the view. */
static void find_depth_span(const frame *current, float span[2]) {
    box bounds = cull_whole(&current->scene->batched.bounds).bounds;
    span[0] = INFINITY;
    span[1] = FLT_MIN;
    for (int corner = 0; corner < 8; corner++) {
        float point[3];
        box_corner(&bounds, corner, point);
        glm_vec3_sub((float *)current->unjittered.view.position, point, point);
        float depth = glm_vec3_dot(point, (float *)current->unjittered.axes[2]);
        span[0] = fminf(span[0], fmaxf(depth, 0));
        span[1] = fmaxf(span[1], depth);
    }
}

static frame_block fill_block(const frame *current) {
    const veneer_settings *settings = &current->scene->settings;
    const projection *seen = &current->camera.seen;
    const light_grid *grid = &current->gpu->lights.grid;
    frame_block block = {
        .eye[3] = !seen->view.orthographic,
        .view = {seen->view.width, seen->view.height, seen->half_size[0], seen->half_size[1]},
        .ambient[3] = settings->environment_intensity,
        .picture = {exp2f(settings->exposure), settings->environment_blur},
        /* The sets of the best quality shade all over the pixel, so each filters a part of it. */
        .sampling = {frame_is_refining(current) ? 0.25f : 1, frame_is_refining(current) ? -2 : 0,
                     (float)fmod(current->set * 0.618034, 1)},
    };
    find_depth_span(current, &block.picture[2]);
    memcpy(block.clip_from_world, seen->view.clip_from_world, sizeof block.clip_from_world);
    memcpy(block.view_from_world, seen->view.view_from_world, sizeof block.view_from_world);
    memcpy(block.view_from_clip, seen->view_from_clip, sizeof block.view_from_clip);
    /* A rotation's rows are its inverse's columns. */
    memcpy(block.environment_from_world, &current->world_from_environment, sizeof(affine));
    for (int i = 0; i < 3; i++) {
        block.position[i] = seen->view.position[i];
        block.eye[i] = seen->view.orthographic ? seen->axes[2][i] : seen->view.position[i];
        block.ambient[i] = settings->ambient[i];
        block.grid_origin[i] = grid->origin[i];
        block.grid_scale[i] = grid->cells_a_unit[i];
        block.grid_cells[i] = (float)grid->cells[i];
    }
    return block;
}

static void bind_environment(const frame *current) {
    const uploaded_textures *light = current->scene->surroundings->on_gpu;
    gpu_sampler sampler =
        samplers_get(&current->shared->samplers,
                     &(texture_desc){.wrap = {WRAP_CLAMP, WRAP_CLAMP}, .mips = MIPS_NONE});
    gpu_texture_bind(UNIT_ENVIRONMENT, light->main, sampler);
    gpu_texture_bind(UNIT_ENVIRONMENT_SHARP, light->second.name ? light->second : light->main,
                     sampler);
}

bool frame_begin_set(frame *current, uint32_t set, veneer_error *error) {
    current->set = set;
    find_jitter(current, current->jitter);
    current->camera.seen = camera_jitter(&current->unjittered, current->jitter);
    gpu_buffer *buffer = &current->shared->frame_block;
    if (!lights_bind(&current->gpu->lights, error) ||
        !instances_send(&current->gpu->instances, current->scene, &current->shared->staging,
                        current->wanted->channel == VENEER_CHANNEL_OBJECT_ID ||
                            current->scene->playing.players.count,
                        error) ||
        !poses_send(&current->gpu->poses, current->scene, error) ||
        !gpu_buffer_reserve(buffer, sizeof(frame_block), GPU_OFTEN_WRITTEN, "the frame", error))
        return false;
    frame_block block = fill_block(current);
    gpu_buffer_write(buffer, 0, &block, sizeof block);
    gpu_buffer_bind_uniforms(buffer, BLOCK_FRAME);
    if (current->scene->surroundings)
        bind_environment(current);
    return true;
}
