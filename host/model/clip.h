/* Animation clips, and their values at a time. Every function is safe on any thread. */
#pragma once

#include "base/affine.h"

#include <stdint.h>

typedef enum interpolation {
    INTERPOLATE_LINEAR, /* spherical, for rotations */
    INTERPOLATE_STEP,
    INTERPOLATE_CUBIC /* a key is then its slope coming in, its value and its slope going out */
} interpolation;

/* At least one key. All numbers are finite, and times, in seconds, never decrease. */
typedef struct track {
    const float *times, *values;
    uint32_t key_count;
    uint32_t width; /* of one value */
    interpolation kind;
} track;

enum { TRACK_TRANSLATION, TRACK_ROTATION, TRACK_SCALE, NODE_TRACK_COUNT };

/* What the clip leaves alone is a track of one key. */
typedef struct node_tracks {
    uint32_t node;
    track parts[NODE_TRACK_COUNT];
} node_tracks;

/* Drives as many of its model's morph weights as it is wide. */
typedef struct weight_track {
    uint32_t first_weight;
    track keys;
} weight_track;

typedef struct model_clip {
    const char *name;  /* "" if it has none */
    const char *fault; /* why it cannot be played, beginning with the path; or NULL */
    float duration;    /* the time of its last key */
    const node_tracks *nodes;
    const weight_track *weights;
    uint32_t node_count, weight_count;
} model_clip;

/* Overwrites the transforms of the nodes and the morph weights that the clip drives. */
void clip_sample(const model_clip *clip, float seconds, affine *parent_from_local, float *weights);

static inline uint32_t clip_track_count(const model_clip *clip) {
    return NODE_TRACK_COUNT * clip->node_count + clip->weight_count;
}

/* The nodes' tracks, then the weights'. */
static inline const track *clip_track(const model_clip *clip, uint32_t index) {
    uint32_t node = index / NODE_TRACK_COUNT;
    return node < clip->node_count
               ? &clip->nodes[node].parts[index % NODE_TRACK_COUNT]
               : &clip->weights[index - NODE_TRACK_COUNT * clip->node_count].keys;
}
