#include "gltf_write/clips.h"

#include <cglm/vec4.h>
#include <math.h>

typedef struct clip_writer {
    document *out;
    text channels, samplers;
    uint32_t sampler_count;
} clip_writer;

/* glTF's times start at zero or later, and always increase. */
static uint32_t write_times(document *out, const track *keys) {
    float *times = document_allocate(out, keys->key_count, sizeof *times);
    for (uint32_t i = 0; times && i < keys->key_count; i++)
        times[i] = fmaxf(keys->times[i], i ? nextafterf(times[i - 1], INFINITY) : 0);
    uint32_t index =
        document_add_accessor(out, &(accessor_desc){times, keys->key_count, 1, .has_bounds = true});
    free(times);
    return index;
}

static void normalize_rotations(float *values, const track *keys) {
    bool is_cubic = keys->kind == INTERPOLATE_CUBIC;
    for (size_t key = 0; key < keys->key_count; key++) {
        float *rotation = values + 4 * (is_cubic ? 3 * key + 1 : key);
        glm_vec4_normalize(rotation);
        rotation[3] = glm_vec4_norm2(rotation) > 0 ? rotation[3] : 1;
    }
}

/* `element` is the width of the accessor, which is 1 for any number of morph weights. */
static void add_channel(clip_writer *writer, uint32_t node, const char *path, track keys,
                        int element) {
    static const char *const kinds[] = {[INTERPOLATE_LINEAR] = "LINEAR",
                                        [INTERPOLATE_STEP] = "STEP",
                                        [INTERPOLATE_CUBIC] = "CUBICSPLINE"};
    if (keys.kind == INTERPOLATE_CUBIC && keys.key_count == 1) { /* which glTF forbids */
        keys.kind = INTERPOLATE_STEP;
        keys.values += keys.width;
    }
    size_t count = (size_t)keys.key_count * keys.width * (keys.kind == INTERPOLATE_CUBIC ? 3 : 1);
    float *values = document_allocate(writer->out, count, sizeof *values);
    if (!values)
        return;
    memcpy(values, keys.values, count * sizeof *values);
    if (element == 4)
        normalize_rotations(values, &keys);
    uint32_t input = write_times(writer->out, &keys);
    uint32_t output = document_add_accessor(
        writer->out, &(accessor_desc){values, count / (size_t)element, .width = element});
    free(values);
    put_json(&writer->samplers, "{\"input\":%u,\"output\":%u,\"interpolation\":\"%s\"}", input,
             output, kinds[keys.kind]);
    put_json(&writer->channels, "{\"sampler\":%u,\"target\":{\"node\":%u,\"path\":\"%s\"}}",
             writer->sampler_count++, node, path);
}

/* Whether the track only holds the value that the node has anyway. */
static bool is_at_rest(const track *keys, const float *rest) {
    bool same = keys->key_count == 1 && keys->times[0] <= 0 && keys->kind != INTERPOLATE_CUBIC;
    for (uint32_t i = 0; same && i < keys->width; i++)
        same = fabsf(keys->values[i] - rest[i]) <= 1e-6f * fabsf(rest[i]);
    return same;
}

static void add_node_channels(clip_writer *writer, const node_tree *tree,
                              const node_tracks *tracks) {
    static const char *const paths[NODE_TRACK_COUNT] = {"translation", "rotation", "scale"};
    uint32_t node = tree->placed[tracks->node].node;
    const trs *rest = &tree->nodes.items[node].transform;
    const float *rest_values[NODE_TRACK_COUNT] = {rest->translation, rest->rotation, rest->scale};
    for (int i = 0; i < NODE_TRACK_COUNT; i++) {
        const track *keys = &tracks->parts[i];
        /* An animation needs at least one channel. */
        bool is_last_chance = !writer->sampler_count && i == NODE_TRACK_COUNT - 1;
        if (!is_at_rest(keys, rest_values[i]) || is_last_chance)
            add_channel(writer, node, paths[i], *keys, (int)keys->width);
    }
}

static int compare_times(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

static bool drives(const weight_track *weights, const tree_node *node) {
    return weights->first_weight < node->first_weight + node->weight_count &&
           node->first_weight < weights->first_weight + weights->keys.width;
}

/* glTF has one track for all of a mesh's weights. Separate tracks are sampled at all their keys. */
static void add_merged_weights(clip_writer *writer, const model_clip *driving, uint32_t index,
                               const tree_node *node) {
    const model *source = writer->out->source;
    ARRAY(float) times = {0};
    for (uint32_t i = 0; i < driving->weight_count; i++) {
        const track *keys = &driving->weights[i].keys;
        for (uint32_t key = 0; key < keys->key_count; key++) {
            *ARRAY_PUSH(times) = keys->times[key];
            if (keys->kind == INTERPOLATE_STEP && keys->times[key] > 0)
                *ARRAY_PUSH(times) = nextafterf(keys->times[key], 0);
        }
    }
    if (!times.count)
        return;
    qsort(times.items, times.count, sizeof(float), compare_times);
    uint32_t count = 1;
    for (size_t i = 1; i < times.count; i++)
        if (times.items[i] > times.items[count - 1])
            times.items[count++] = times.items[i];

    size_t row_size = node->weight_count * sizeof(float);
    float *values = document_allocate(writer->out, count, row_size);
    float *weights = memory_take(source->weights.count, sizeof *weights);
    memcpy(weights, source->weights.items, source->weights.count * sizeof *weights);
    for (size_t key = 0; values && key < count; key++) {
        clip_sample(driving, times.items[key], NULL, weights);
        memcpy(values + key * node->weight_count, weights + node->first_weight, row_size);
    }
    if (values)
        add_channel(writer, index, "weights",
                    (track){times.items, values, count, node->weight_count, INTERPOLATE_LINEAR}, 1);
    free(times.items);
    free(values);
    free(weights);
}

static void add_weight_channel(clip_writer *writer, const model_clip *clip, uint32_t index,
                               const tree_node *node) {
    ARRAY(weight_track) found = {0};
    for (uint32_t i = 0; i < clip->weight_count; i++)
        if (drives(&clip->weights[i], node))
            *ARRAY_PUSH(found) = clip->weights[i];
    const model_clip driving = {.weights = found.items, .weight_count = (uint32_t)found.count};
    if (found.count == 1 && found.items[0].first_weight == node->first_weight &&
        found.items[0].keys.width == node->weight_count)
        add_channel(writer, index, "weights", found.items[0].keys, 1);
    else
        add_merged_weights(writer, &driving, index, node);
    free(found.items);
}

void write_clips(document *self, const node_tree *tree) {
    for (size_t index = 0; index < self->source->clips.count; index++) {
        const model_clip *clip = &self->source->clips.items[index];
        clip_writer writer = {.out = self};
        for (uint32_t i = 0; i < clip->node_count; i++)
            add_node_channels(&writer, tree, &clip->nodes[i]);
        for (uint32_t i = 0; clip->weight_count && i < tree->nodes.count; i++)
            if (tree->nodes.items[i].weight_count)
                add_weight_channel(&writer, clip, i, &tree->nodes.items[i]);
        if (writer.sampler_count) {
            text json = {0};
            put_name(&json, clip->name);
            put_json(&json, "\"channels\":[%s],\"samplers\":[%s]", text_string(&writer.channels),
                     text_string(&writer.samplers));
            document_add(self, LIST_ANIMATIONS, &json);
        }
        text_free(&writer.channels);
        text_free(&writer.samplers);
    }
}
