/* The draw calls of a frame: the second half of frame.h. */
#include "render/frame.h"

/* A different colour for every number below 2^24, and far apart for neighbours. */
static void color_of_number(uint32_t number, float color[3]) {
    uint32_t bits = (number + 1) * 0x9e5cd3u;
    for (int i = 0; i < 3; i++)
        color[i] = (float)(bits >> (16 - 8 * i) & 255) / 255;
}

/* `current` is the program in use, which most draws share with the one before. */
static bool use_look(const frame_state *frame, const batch *kind, const variant **current,
                     veneer_error *error) {
    veneer_scene *scene = frame->scene;
    look *used = scene->looks.items[kind->look];
    variant_key key = frame->key;
    key.extras = kind->extras;
    const variant *program = shadings_variant(&scene->shadings, used->shared, key, error);
    if (!program || !look_upload(used, scene->renderer, error))
        return false;
    if (used->bound_in_frame != scene->frame_number &&
        !material_bind(&used->material, &frame->seen.view, frame->wanted->time, error))
        return false;
    used->bound_in_frame = scene->frame_number;
    if (*current != program)
        gpu_program_use(program->program);
    *current = program;
    if (!look_use(used, program, error))
        return false;
    scene->animated |= used->material.used_time || program->seconds;
    float color[3];
    color_of_number(kind->look, color);
    gpu_uniform_set(program->material_color, color, 3);
    gpu_uniform_set(program->seconds, &(float){(float)frame->wanted->time}, 1);
    gpu_uniform_set(program->node_sign, &(float){kind->mirrored ? -1 : 1}, 1);
    return true;
}

static void submit(veneer_scene *scene, gpu_primitive primitive, const draw *each) {
    if (each->command_count == 1)
        gpu_draw(primitive, &scene->batched.commands[each->first_command]);
    else
        gpu_draw_many(primitive, &scene->buffers.commands, each->first_command,
                      each->command_count);
    scene->draw_calls++;
}

/* An object's far side goes under its near side, whatever the order of its triangles. */
static void submit_backs_then_fronts(veneer_scene *scene, const draw *each, gpu_raster raster) {
    for (uint32_t i = 0; i < 2 * each->command_count; i++) {
        raster.faces = i % 2 ? GPU_FRONT_FACES : GPU_BACK_FACES;
        gpu_raster_set(raster);
        submit(scene, GPU_TRIANGLES, &(draw){each->kind, each->first_command + i / 2, 1});
    }
}

bool pass_objects(const frame_state *frame, uint32_t first_draw, uint32_t draw_end,
                  veneer_error *error) {
    veneer_scene *scene = frame->scene;
    unsigned last_settings = ~0u;
    const variant *current = NULL;
    for (uint32_t i = first_draw; i < draw_end; i++) {
        const draw *each = &scene->batched.draws[i];
        if (!use_look(frame, each->kind, &current, error))
            return false;
        const render_state *state = &scene->looks.items[each->kind->look]->state;
        bool blend =
            state->alpha_mode == VENEER_ALPHA_BLEND && frame->key.channel == VENEER_CHANNEL_COLOR;
        const gpu_raster raster = {.faces = state->double_sided ? GPU_BOTH_FACES : GPU_FRONT_FACES,
                                   .clockwise = each->kind->mirrored,
                                   .depth_test = true,
                                   .depth_write = !blend,
                                   .blend = blend};
        unsigned settings =
            state->double_sided | raster.clockwise << 1 | blend << 2 | each->kind->extras << 3;
        if (settings != last_settings) {
            gpu_layout_use(scene->buffers.layouts[each->kind->extras]);
            gpu_raster_set(raster);
        }
        last_settings = settings;
        if (blend && state->double_sided)
            submit_backs_then_fronts(scene, each, raster);
        else
            submit(scene, GPU_TRIANGLES, each);
    }
    return true;
}

/* Makes one of the host's programs current. */
static gpu_program *use_helper(veneer_scene *scene, helper_program which, veneer_error *error) {
    static const char *const files[HELPER_COUNT][GPU_STAGE_COUNT] = {
        [HELPER_BACKGROUND] = {"screen.vert", NULL, "background.frag"},
        [HELPER_LINEAR_BACKGROUND] = {"screen.vert", NULL, "background.frag"},
        [HELPER_FRAMES] = {"frames.vert", "frames.geom", "lines.frag"},
        [HELPER_SELECTION] = {"selection.vert", NULL, "lines.frag"},
        [HELPER_DEVELOP] = {"screen.vert", NULL, "develop.frag"},
    };
    if (!scene->helpers[which]) {
        char defines[128];
        text_format(defines, sizeof defines, "#define VN_SAMPLES %d\n%s%s",
                    which == HELPER_DEVELOP ? scene->develop_samples : 1,
                    scene->graph->tonemap == TONEMAP_NEUTRAL ? "#define VN_TONEMAP\n" : "",
                    which == HELPER_LINEAR_BACKGROUND ? "#define VN_LINEAR_TARGET\n" : "");
        const program_desc desc = {
            defines, {files[which][0], files[which][1], files[which][2]}, NULL, NULL};
        scene->helpers[which] = programs_get(&scene->shadings.files, &scene->assets, &desc, error);
    }
    if (scene->helpers[which])
        gpu_program_use(scene->helpers[which]);
    return scene->helpers[which];
}

static void submit_numbered(veneer_scene *scene, gpu_raster raster, gpu_primitive primitive,
                            int count) {
    gpu_layout_use(scene->renderer->no_vertices);
    gpu_raster_set(raster);
    gpu_draw_numbered(primitive, count);
    scene->draw_calls++;
}

bool pass_background(const frame_state *frame, veneer_error *error) {
    if (!use_helper(frame->scene,
                    frame->key.linear_target ? HELPER_LINEAR_BACKGROUND : HELPER_BACKGROUND, error))
        return false;
    submit_numbered(frame->scene, (gpu_raster){.depth_test = true}, GPU_TRIANGLES, 3);
    return true;
}

static bool draw_tangent_frames(const frame_state *frame, veneer_error *error) {
    veneer_scene *scene = frame->scene;
    const batches *batched = &scene->batched;
    const gpu_program *program = use_helper(scene, HELPER_FRAMES, error);
    if (!program)
        return false;
    gpu_uniform *node_sign = gpu_program_uniform(program, "vn_node_sign");
    gpu_layout_use(scene->buffers.layouts[0]);
    gpu_raster_set((gpu_raster){.depth_test = true});
    if (frame->wanted->has_selection) {
        uint32_t slot = batched->slot_of_object[frame->wanted->selection];
        const batch *kind = batches_find(batched, slot);
        gpu_command command = batches_command(scene, kind, slot, 1);
        gpu_uniform_set(node_sign, &(float){kind->mirrored ? -1 : 1}, 1);
        gpu_draw(GPU_POINTS, &command);
        scene->draw_calls++;
    }
    for (uint32_t i = 0; !frame->wanted->has_selection && i < batched->draw_count; i++) {
        gpu_uniform_set(node_sign, &(float){batched->draws[i].kind->mirrored ? -1 : 1}, 1);
        submit(scene, GPU_POINTS, &batched->draws[i]);
    }
    return true;
}

static bool draw_selection(const frame_state *frame, veneer_error *error) {
    veneer_scene *scene = frame->scene;
    const gpu_program *program = use_helper(scene, HELPER_SELECTION, error);
    if (!program)
        return false;
    const object *selected = &scene->objects[frame->wanted->selection];
    const box *bounds = &scene_geometry_at(scene, selected->geometry)->bounds;
    affine local_from_box = {0};
    for (int i = 0; i < 3; i++) {
        local_from_box.rows[i][i] = (bounds->high[i] - bounds->low[i]) / 2;
        local_from_box.rows[i][3] = (bounds->high[i] + bounds->low[i]) / 2;
    }
    affine world_from_box =
        affine_multiply(&scene->tree.world_from_local[selected->node], &local_from_box);
    gpu_uniform_set(gpu_program_uniform(program, "vn_box_rows"), (const float *)&world_from_box,
                    12);
    submit_numbered(scene, (gpu_raster){0}, GPU_LINES, 48);
    return true;
}

bool pass_lines(const frame_state *frame, veneer_error *error) {
    return (!frame->wanted->tangent_frames || draw_tangent_frames(frame, error)) &&
           (!frame->wanted->has_selection || draw_selection(frame, error));
}

bool pass_develop(const frame_state *frame, const gpu_target *light, const float backdrop[4],
                  veneer_error *error) {
    veneer_scene *scene = frame->scene;
    if (scene->develop_samples != light->desc.samples)
        scene->helpers[HELPER_DEVELOP] = NULL;
    scene->develop_samples = light->desc.samples;
    const gpu_program *program = use_helper(scene, HELPER_DEVELOP, error);
    if (!program)
        return false;
    gpu_uniform_set(gpu_program_uniform(program, "vn_backdrop"), backdrop, 4);
    gpu_texture_bind(0, light->color, (gpu_sampler){0});
    submit_numbered(scene, (gpu_raster){0}, GPU_TRIANGLES, 3);
    return true;
}
