/* Animation clips, and their values at a time. Every function is safe on any thread. */
#pragma once

#include "base/affine.h"

#include <stdint.h>

typedef enum interpolation {
    INTERPOLATE_LINEAR, /* spherical, for rotations */
    INTERPOLATE_STEP,
    INTERPOLATE_CUBIC /* each key then has an in-tangent, a value and an out-tangent */
} interpolation;

/* A track has at least one key. All its numbers are finite. Its times are in seconds, and never
 * decrease. */
typedef struct track {
    const float *times, *values;
    uint32_t key_count;
    uint32_t width; /* of one value */
    interpolation kind;
} track;

enum { TRACK_TRANSLATION, TRACK_ROTATION, TRACK_SCALE, NODE_TRACK_COUNT };

/* A part of the transform that the clip does not animate has a track of one key. */
typedef struct node_tracks {
    uint32_t node;
    track parts[NODE_TRACK_COUNT];
} node_tracks;

/* Drives `keys.width` of the model's morph weights. */
typedef struct weight_track {
    uint32_t first_weight;
    track keys;
} weight_track;

typedef struct model_clip {
    const char *name;  /* "" if it has none */
    const char *fault; /* why it cannot be played, beginning with the path; or NULL */
    float duration;    /* in seconds; at least the time of its last key */
    const node_tracks *nodes;
    const weight_track *weights;
    uint32_t node_count, weight_count;
} model_clip;

/* Overwrites the transforms of the nodes and the morph weights that the clip drives. */
void clip_sample(const model_clip *clip, float seconds, affine *parent_from_local, float *weights);

static inline uint32_t clip_track_count(const model_clip *clip) {
    return NODE_TRACK_COUNT * clip->node_count + clip->weight_count;
}

/* Counts through the tracks of the nodes first, and then those of the weights. */
static inline const track *clip_track(const model_clip *clip, uint32_t index) {
    uint32_t node = index / NODE_TRACK_COUNT;
    return node < clip->node_count
               ? &clip->nodes[node].parts[index % NODE_TRACK_COUNT]
               : &clip->weights[index - NODE_TRACK_COUNT * clip->node_count].keys;
}
