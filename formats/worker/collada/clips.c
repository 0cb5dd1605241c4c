/* Sending animations. assimp's keys are all linear. */
#include "worker/collada/import.h"

#include <assimp/cimport.h>
#include <assimp/scene.h>

typedef struct clip_writer {
    import *job;
    double seconds_a_tick;
    wire_clip header;
    text nodes, weights;
    text times, values; /* of the track in hand */
} clip_writer;

static void add_key(clip_writer *out, double tick, const float *value, size_t width) {
    text_add_bytes(&out->times, &(float){(float)(tick * out->seconds_a_tick)}, sizeof(float));
    text_add_bytes(&out->values, value, width * sizeof *value);
}

static void end_track(clip_writer *out, text *to) {
    text_add_bytes(to, &(uint32_t){(uint32_t)(out->times.size / sizeof(float))}, sizeof(uint32_t));
    text_add_bytes(to, out->times.bytes, out->times.size);
    text_add_bytes(to, out->values.bytes, out->values.size);
    out->times.size = out->values.size = 0;
}

static void add_vectors(clip_writer *out, const struct aiVectorKey *keys, unsigned count,
                        struct aiVector3D still) {
    for (unsigned i = 0; i < count || !i; i++) {
        struct aiVector3D v = count ? keys[i].mValue : still;
        add_key(out, count ? keys[i].mTime : 0, (const float[]){v.x, v.y, v.z}, 3);
    }
    end_track(out, &out->nodes);
}

/* What the channel has no keys for is as in `still`. */
static void add_node(clip_writer *out, uint32_t node, const struct aiNodeAnim *channel,
                     const struct aiMatrix4x4 *still) {
    struct aiVector3D scale, position;
    struct aiQuaternion rotation;
    aiDecomposeMatrix(still, &scale, &rotation, &position);
    out->header.node_count++;
    text_add_bytes(&out->nodes, &node, sizeof node);
    add_vectors(out, channel->mPositionKeys, channel->mNumPositionKeys, position);
    for (unsigned i = 0, count = channel->mNumRotationKeys; i < count || !i; i++) {
        struct aiQuaternion q = count ? channel->mRotationKeys[i].mValue : rotation;
        add_key(out, count ? channel->mRotationKeys[i].mTime : 0,
                (const float[]){q.x, q.y, q.z, q.w}, 4);
    }
    end_track(out, &out->nodes);
    add_vectors(out, channel->mScalingKeys, channel->mNumScalingKeys, scale);
}

/* The channel of a made-up node has a morph weight as its X translation. Each mesh that was made
 * from the morphed geometry has weights of its own, so each gets the track. */
static void add_weight(clip_writer *out, const struct aiNodeAnim *channel, const char *numbers) {
    char *rest;
    size_t index = strtoul(numbers, &rest, 10), target = *rest ? strtoul(rest + 1, NULL, 10) : 0;
    if (index >= out->job->morphs.count || !channel->mNumPositionKeys)
        return;
    const import_morph *morph = &out->job->morphs.items[index];
    for (size_t i = 0; target < morph->targets.count && i < morph->meshes.count; i++) {
        for (const struct aiVectorKey *key = channel->mPositionKeys;
             key < channel->mPositionKeys + channel->mNumPositionKeys; key++)
            add_key(out, key->mTime, &key->mValue.x, 1);
        out->header.weight_count++;
        text_add_bytes(&out->weights, (const uint32_t[]){morph->meshes.items[i], (uint32_t)target},
                       sizeof(uint32_t[2]));
        end_track(out, &out->weights);
    }
}

static void add_channel(clip_writer *out, const struct aiNodeAnim *channel) {
    const char *name = channel->mNodeName.data;
    uint32_t node = import_find_node(out->job, name);
    if (strncmp(name, WEIGHT_NODE, strlen(WEIGHT_NODE)) == 0)
        add_weight(out, channel, name + strlen(WEIGHT_NODE));
    else if (node != UINT32_MAX)
        add_node(out, node, channel, &out->job->nodes.items[node].node->mTransformation);
}

static void send_clip(import *job, struct aiAnimation *const *parts, unsigned count) {
    clip_writer out = {.job = job};
    for (unsigned i = 0; i < count; i++) {
        out.seconds_a_tick = 1 / (parts[i]->mTicksPerSecond > 0 ? parts[i]->mTicksPerSecond : 25);
        for (unsigned k = 0; k < parts[i]->mNumChannels; k++)
            add_channel(&out, parts[i]->mChannels[k]);
    }
    send_bytes(&out.header, sizeof out.header);
    send_block(parts[0]->mName.data, job->is_one_clip ? 0 : parts[0]->mName.length);
    send_bytes(out.nodes.bytes, out.nodes.size);
    send_bytes(out.weights.bytes, out.weights.size);
    text_free(&out.nodes);
    text_free(&out.weights);
    text_free(&out.times);
    text_free(&out.values);
}

uint32_t count_clips(const import *job) {
    return job->is_one_clip ? job->scene->mNumAnimations > 0 : job->scene->mNumAnimations;
}

void send_clips(import *job) {
    for (uint32_t i = 0; i < count_clips(job); i++)
        send_clip(job, job->scene->mAnimations + i,
                  job->is_one_clip ? job->scene->mNumAnimations : 1);
}
