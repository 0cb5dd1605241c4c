/* glTF animations to clips. A faulty one does not keep the model from being shown. */
#include "gltf/reader.h"

#include <cglm/affine.h>
#include <cglm/quat.h>
#include <string.h>

static const char *const paths[] = {"translation", "rotation", "scale", "weights"};

typedef struct clip_reader {
    ARRAY(const cJSON *) samplers;
    ARRAY(node_tracks) nodes;
    ARRAY(weight_track) weights;
    table tracks_of_node;
} clip_reader;

/* All of an accessor, in the model's memory, and only once. */
static const float *keep_floats(gltf *g, const cJSON *reference, int width, size_t *count) {
    gltf_accessor accessor;
    if (!gltf_open_accessor(g, reference, width, width, &accessor) ||
        !gltf_spend(g, reference, accessor.count * (size_t)width))
        return NULL;
    *count = accessor.count * (size_t)width;
    gltf_item *item = gltf_item_at(g, reference, GLTF_ACCESSORS);
    if (item->keys)
        return item->keys;
    float *floats = rig_keep(g->build, NULL, *count, sizeof *floats);
    if (floats)
        gltf_read_floats(&accessor, NULL, accessor.count, floats, (size_t)width);
    else
        gltf_fail_at(g, reference);
    return item->keys = floats;
}

static interpolation read_interpolation(gltf *g, const cJSON *sampler) {
    static const char *const names[] = {[INTERPOLATE_LINEAR] = "LINEAR",
                                        [INTERPOLATE_STEP] = "STEP",
                                        [INTERPOLATE_CUBIC] = "CUBICSPLINE"};
    const char *name = gltf_string(g, sampler, "interpolation", "LINEAR");
    for (size_t kind = 0; kind < COUNT_OF(names); kind++)
        if (strcmp(name, names[kind]) == 0)
            return (interpolation)kind;
    gltf_fail(g, sampler, "interpolation is \"%s\"; expected LINEAR, STEP or CUBICSPLINE", name);
    return INTERPOLATE_LINEAR;
}

/* `element` is the width of the output's elements, which for weights is 1. */
static track read_track(gltf *g, const clip_reader *in, const cJSON *channel, uint32_t width,
                        int element) {
    gltf_require(g, channel, "sampler");
    size_t index = gltf_size(g, channel, "sampler", 0), keys = 0, values = 0;
    if (index >= in->samplers.count) {
        gltf_fail(g, channel, "sampler %zu is out of range: the animation has %zu", index,
                  in->samplers.count);
        return (track){0};
    }
    const cJSON *sampler = in->samplers.items[index];
    gltf_require(g, sampler, "input");
    gltf_require(g, sampler, "output");
    track made = {.width = width, .kind = read_interpolation(g, sampler)};
    made.times = keep_floats(g, gltf_member(g, sampler, "input", cJSON_Number), 1, &keys);
    made.values = keep_floats(g, gltf_member(g, sampler, "output", cJSON_Number), element, &values);
    made.key_count = (uint32_t)keys;
    size_t needed = keys * width * (made.kind == INTERPOLATE_CUBIC ? 3 : 1);
    if (values != needed)
        gltf_fail(g, sampler, "its output has %zu numbers, but its %zu keys need %zu", values, keys,
                  needed);
    if (!g->failed && !rig_check_track(&made, g->error))
        gltf_fail_at(g, sampler);
    return made;
}

/* Tracks that hold a node where the file has it. An animated node should have no matrix. */
static node_tracks still_tracks(gltf *g, const cJSON *node, uint32_t placed) {
    static const float start = 0;
    vec4 parts[NODE_TRACK_COUNT] = {{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};
    mat4 matrix = GLM_MAT4_IDENTITY_INIT, turn;
    if (gltf_numbers(g, node, "matrix", (float *)matrix, 16)) {
        glm_decompose(matrix, parts[TRACK_TRANSLATION], turn, parts[TRACK_SCALE]);
        glm_mat4_quat(turn, parts[TRACK_ROTATION]);
    }
    node_tracks still = {.node = placed};
    for (int i = 0; i < NODE_TRACK_COUNT; i++) {
        uint32_t width = i == TRACK_ROTATION ? 4 : 3;
        gltf_numbers(g, node, paths[i], parts[i], (int)width);
        if (!all_finite(parts[i], width))
            gltf_fail(g, node, "it is animated, but its matrix has no %s", paths[i]);
        float *value = arena_take(&g->build->made->memory, width, sizeof *value);
        still.parts[i] = (track){&start, memcpy(value, parts[i], width * sizeof *value), 1, width,
                                 INTERPOLATE_STEP};
    }
    return still;
}

/* The specification has channels with no node, or an unknown path, ignored. */
static void read_channel(gltf *g, clip_reader *in, const cJSON *channel) {
    gltf_require(g, channel, "target");
    const cJSON *target = gltf_member(g, channel, "target", cJSON_Object);
    const gltf_item *node = gltf_follow(g, target, "node", GLTF_NODES);
    const gltf_link *link = node ? &g->links[gltf_index_of(g, node, GLTF_NODES)] : NULL;
    const char *name = gltf_string(g, target, "path", "");
    size_t path = 0;
    while (path < COUNT_OF(paths) && strcmp(name, paths[path]) != 0)
        path++;
    if (!link || link->placed == VENEER_NONE || path == COUNT_OF(paths))
        return;
    if (path == NODE_TRACK_COUNT) {
        if (link->weight_count)
            *ARRAY_PUSH(in->weights) = (weight_track){
                link->first_weight, read_track(g, in, channel, link->weight_count, 1)};
        return;
    }
    size_t index = table_put(&in->tracks_of_node, &link->placed, sizeof(uint32_t), in->nodes.count);
    if (index == in->nodes.count)
        *ARRAY_PUSH(in->nodes) = still_tracks(g, node->json, link->placed);
    track *keys = &in->nodes.items[index].parts[path];
    *keys = read_track(g, in, channel, keys->width, (int)keys->width);
}

static void read_clip(gltf *g, const cJSON *json) {
    clip_reader in = {0};
    model_clip clip = {.name = gltf_string(g, json, "name", "")};
    for (const cJSON *each = gltf_first(g, json, "samplers", cJSON_Array); each; each = each->next)
        *ARRAY_PUSH(in.samplers) = each;
    for (const cJSON *each = gltf_first(g, json, "channels", cJSON_Array); each && !g->failed;
         each = each->next)
        read_channel(g, &in, each);
    if (!g->failed) {
        clip.nodes = in.nodes.items;
        clip.node_count = (uint32_t)in.nodes.count;
        clip.weights = in.weights.items;
        clip.weight_count = (uint32_t)in.weights.count;
    } else if (g->error->cause == VENEER_BAD_INPUT && gltf_has_work_left(g)) {
        g->failed = false;
        clip.fault = g->error->message;
        builder_warn(g->build, "animations[%zu] is faulty, and cannot be played",
                     g->build->made->clips.count);
    }
    if (!g->failed && !rig_add_clip(g->build, &clip))
        gltf_fail_at(g, json);
    free((void *)in.samplers.items);
    free(in.nodes.items);
    free(in.weights.items);
    table_free(&in.tracks_of_node);
}

void gltf_read_animations(gltf *g) {
    for (const cJSON *json = gltf_first(g, g->root, "animations", cJSON_Array); json && !g->failed;
         json = json->next)
        read_clip(g, json);
}
