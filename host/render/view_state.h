/* A view owns all that lasts from one of a viewport's frames to the next: its culled draw lists,
 * how shadows are fitted to it, its ambient occlusion, its refinement and its statistics. So no
 * frame can disturb what another viewport is refining. render/view.h finds a frame's view. */
#pragma once

#include "render/draw_list.h"
#include "render/shadow_fit.h"

/* Light is found in advance for two surfaces at each pixel: the opaque one, and the nearest of
 * those that are transparent. */
typedef enum surface_layer { LAYER_OPAQUE, LAYER_TRANSPARENT, LAYER_COUNT } surface_layer;

/* For render/occlusion.c. */
typedef struct occlusion_targets {
    gpu_target means[2]; /* each is read while the other is written */
    gpu_target filtered;
} occlusion_targets;

/* Everything but the time that settles a picture. It is compared as bytes, and has no padding. */
typedef struct picture_key {
    uint64_t scene_version;
    float clip_from_world[16], light_rotation[4];
    gpu_target_desc drawn, finished;
    uint32_t set_count, quality, material_flags, screen_flags;
    uint32_t selection; /* or VENEER_NONE */
    uint8_t transparent, tangent_frames, wireframe, unused;
} picture_key;

/* The weighted sum of the sets of samples that have been drawn of one picture. */
typedef struct refinement {
    picture_key picture;
    double time;
    uint32_t sets_done;
    float total_weight;
    gpu_target sum;
    float *last_look; /* for render/settling.c, or NULL */
    bool is_settled;
} refinement;

/* Zero is unused. */
typedef struct view {
    unsigned framebuffer; /* that it was last drawn into */
    frame_stats stats;    /* of its last frame */
    draw_list objects, edges, receiving, glossy, volumes;
    shadow_fit fit;
    gpu_target receivers[LAYER_COUNT];
    occlusion_targets occlusion[LAYER_COUNT];
    gpu_target refracted[2]; /* its running mean: each is read while the other is written */
    refinement refined;
} view;
