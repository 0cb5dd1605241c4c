/* The clips that play in a scene, as plain data. world/players.h keeps them up. */
#pragma once

#include "base/table.h"
#include "model/pose.h"

/* A model that plays one of its clips. */
typedef struct player {
    uint32_t holder; /* the node that brought the model */
    const model *loaded;
    uint32_t clip;
    double offset;      /* in seconds */
    uint32_t *nodes;    /* for each of the model's; VENEER_NONE once it is removed */
    affine *transforms; /* room for working out a pose */
    const box *bounds;  /* model_clip_bounds, in the holder's space */
    bool edited;        /* the caller has moved its nodes, so they may leave those bounds */
    uint32_t first_texel;
    /* Whether any joint is a mirror image in this pose, and whether any was in the last. */
    bool has_mirrored_joint, had_mirrored_joint;
} player;

typedef struct pose_texel {
    float numbers[4];
} pose_texel;

/* Zero is none. */
typedef struct animation {
    ARRAY(player) players;
    /* For each player, three for each joint's matrix and then one for every four morph weights. */
    ARRAY(pose_texel) texels;
    uint64_t layout_version, pose_version;
    bool layout_stale, pose_stale;
    double time;    /* of the poses */
    float duration; /* of the longest clip */
    table known;    /* from a model's serial and a clip to an index into `bounds` */
    ARRAY(box *) bounds;
} animation;

static inline uint32_t player_weights_texel(const player *self) {
    return self->first_texel + 3 * (uint32_t)self->loaded->joints.count;
}

/* The matrices of its skins' joints in the current pose. */
static inline affine *player_joints(const animation *playing, const player *self) {
    return (affine *)(playing->texels.items + self->first_texel);
}
