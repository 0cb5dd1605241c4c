#include "render/frame.h"

#include <string.h>

/* The block of shaders/host/frame.glsl. */
typedef struct frame_block {
    float clip_from_world[16], view_from_world[16];
    float position[4], eye[4], view[4], ambient[4];
    float environment_from_world[3][4];
    float grid_origin[4], grid_scale[4], grid_cells[4];
} frame_block;

bool frame_prepare(veneer_scene *scene, veneer_error *error) {
    batches_update(scene);
    if (scene->prepared)
        return true;
    if (scene->surroundings && !environment_upload(scene->surroundings, error))
        return false;
    scene->prepared = gpu_buffer_reserve(&scene->renderer->frame_block, sizeof(frame_block),
                                         GPU_OFTEN_WRITTEN, "the frame", error) &&
                      pool_create(scene, error);
    return scene->prepared;
}

/* Opaque surfaces go straight to 8-bit sRGB. Blending needs light above 1 kept until the end, and a
 * clear background needs coverage divided out, so those take a half-float target and a last pass.
 */
static bool needs_linear_target(const veneer_scene *scene, const veneer_frame *wanted) {
    return wanted->channel == VENEER_CHANNEL_COLOR &&
           (wanted->transparent || scene->batched.first_blended < scene->object_count);
}

variant_key frame_variant(const veneer_scene *scene, const veneer_frame *wanted) {
    return (variant_key){
        .channel = wanted->channel,
        .no_normal_maps = wanted->no_normal_maps,
        .linear_target =
            needs_linear_target(scene, wanted) && scene->graph->tonemap != TONEMAP_NONE,
    };
}

static bool check_frame(const veneer_scene *scene, const veneer_frame *wanted,
                        veneer_error *error) {
    if (wanted->width < 1 || wanted->height < 1 || wanted->width > LIMIT_OUTPUT_SIDE ||
        wanted->height > LIMIT_OUTPUT_SIDE)
        return fail(error, "the frame is %dx%d; the output size limit is 1 to %d pixels a side",
                    wanted->width, wanted->height, LIMIT_OUTPUT_SIDE);
    if (wanted->channel >= VENEER_CHANNEL_COUNT)
        return fail(error, "the frame's channel, %d, is unknown", (int)wanted->channel);
    if (wanted->has_selection && wanted->selection >= scene->object_count)
        return fail(error, "the frame selects object %u, and there are %u", wanted->selection,
                    scene->object_count);
    return true;
}

/* The frame's turning of all light, about the scene's centre. */
static affine light_turn(const frame_state *frame) {
    const float *q = frame->wanted->light_rotation;
    if (!(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] > 0))
        return AFFINE_IDENTITY;
    float centre[3], turned[3];
    box_centre(&frame->scene->first_bounds, centre);
    affine turn = affine_compose((float[]){0, 0, 0}, q, (float[]){1, 1, 1});
    affine_apply(&turn, centre, 0, turned);
    for (int i = 0; i < 3; i++)
        turn.rows[i][3] = centre[i] - turned[i];
    return turn;
}

static bool bind_frame(const frame_state *frame, veneer_error *error) {
    veneer_scene *scene = frame->scene;
    affine turn = light_turn(frame);
    if (!lights_bind(&scene->lights, &scene->tree, &turn, error))
        return false;
    const scene_graph *graph = scene->graph;
    const veneer_view *view = &frame->seen.view;
    float half_angle = graph->environment.rotation_radians / 2;
    affine spin =
        affine_compose((float[]){0, 0, 0}, (float[]){0, sinf(half_angle), 0, cosf(half_angle)},
                       (float[]){1, 1, 1});
    affine world_from_environment = affine_multiply(&turn, &spin);
    frame_block block = {
        .eye[3] = !view->orthographic,
        .view = {view->width, view->height, frame->seen.half_size[0], frame->seen.half_size[1]},
        .ambient[3] = graph->environment.intensity,
    };
    memcpy(block.clip_from_world, view->clip_from_world, sizeof block.clip_from_world);
    memcpy(block.view_from_world, view->view_from_world, sizeof block.view_from_world);
    /* A rotation's rows are its inverse's columns. */
    memcpy(block.environment_from_world, &world_from_environment, sizeof(affine));
    for (int i = 0; i < 3; i++) {
        block.position[i] = view->position[i];
        block.eye[i] = view->orthographic ? frame->seen.axes[2][i] : view->position[i];
        block.ambient[i] = graph->ambient[i];
        block.grid_origin[i] = scene->lights.grid.origin[i];
        block.grid_scale[i] = scene->lights.grid.cells_a_unit[i];
        block.grid_cells[i] = (float)scene->lights.grid.cells[i];
    }
    gpu_buffer_write(&scene->renderer->frame_block, 0, &block, sizeof block);
    gpu_buffer_bind_uniforms(&scene->renderer->frame_block, 0);
    if (scene->surroundings)
        environment_bind(scene->surroundings);
    return true;
}

static bool draw_passes(const frame_state *frame, veneer_error *error) {
    const veneer_scene *scene = frame->scene;
    const batches *batched = &scene->batched;
    bool has_sky = scene->surroundings && scene->graph->environment.as_background &&
                   frame->wanted->channel == VENEER_CHANNEL_COLOR && !frame->wanted->transparent;
    return pass_objects(frame, 0, batched->opaque_draw_count, error) &&
           (!has_sky || pass_background(frame, error)) &&
           pass_objects(frame, batched->opaque_draw_count, batched->draw_count, error) &&
           (frame->wanted->channel == VENEER_CHANNEL_OBJECT_ID || pass_lines(frame, error));
}

static gpu_format format_of(veneer_channel channel) {
    if (channel == VENEER_CHANNEL_COLOR || channel == VENEER_CHANNEL_ALBEDO)
        return GPU_SRGBA8;
    return veneer_channel_bits(channel) == 16 ? GPU_RGBA16 : GPU_RGBA8;
}

static const gpu_target *draw_into_targets(const frame_state *frame, veneer_error *error) {
    const veneer_frame *wanted = frame->wanted;
    veneer_renderer *renderer = frame->scene->renderer;
    bool is_color = wanted->channel == VENEER_CHANNEL_COLOR;
    bool linear = needs_linear_target(frame->scene, wanted);
    const gpu_target_desc finished = {wanted->width, wanted->height, 1, format_of(wanted->channel),
                                      false};
    const gpu_target_desc drawn = {
        wanted->width, wanted->height,
        is_color ? gpu_nearest_samples(wanted->samples ? wanted->samples : 4) : 1,
        linear ? GPU_RGBA16F : finished.format, true};
    bool direct = !linear && drawn.samples == 1;
    if (!gpu_target_ensure(&renderer->samples, &drawn, error) ||
        (!direct && !gpu_target_ensure(&renderer->pixels, &finished, error)))
        return NULL;

    float backdrop[4] = {0};
    for (int i = 0; is_color && !wanted->transparent && i < 4; i++)
        backdrop[i] = i < 3 ? frame->scene->graph->background[i] : 1;
    gpu_target_bind(&renderer->samples);
    gpu_target_clear(&renderer->samples, linear ? (float[4]){0} : backdrop);
    if (!draw_passes(frame, error))
        return NULL;
    if (linear) {
        gpu_target_bind(&renderer->pixels);
        if (!pass_develop(frame, &renderer->samples, backdrop, error))
            return NULL;
    } else if (!direct) {
        gpu_target_resolve(&renderer->samples, &renderer->pixels);
    }
    return direct ? &renderer->samples : &renderer->pixels;
}

const gpu_target *frame_draw(veneer_scene *scene, const veneer_frame *wanted, veneer_error *error) {
    if (!check_frame(scene, wanted, error) || !frame_prepare(scene, error))
        return NULL;
    veneer_camera camera =
        wanted->camera ? *wanted->camera
                       : veneer_get_camera(scene, (float)wanted->width / (float)wanted->height);
    if (!camera_check(&camera, error))
        return NULL;
    box bounds = cull_bounds(&scene->batched.bounds);
    bool may_stray = scene->batched.bounds.kept_end || wanted->tangent_frames;
    const frame_state frame = {
        .scene = scene,
        .wanted = wanted,
        .seen = camera_project(&camera, wanted->width, wanted->height, &bounds, may_stray),
        .key = frame_variant(scene, wanted),
    };
    scene->frame_number++;
    scene->draw_calls = 0;
    scene->animated = false;
    batches_list_draws(scene, &frame.seen);
    return pool_send(scene, error) && bind_frame(&frame, error) ? draw_into_targets(&frame, error)
                                                                : NULL;
}
