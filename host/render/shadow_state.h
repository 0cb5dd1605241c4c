/* What is kept of shadows between frames. */
#pragma once

#include "render/draw_list.h"
#include "render/focus.h"
#include "render/light_view.h"

enum { MOST_LAMPS = 8, MOST_TILES = 64 };

/* Square tiles, each with what it was last drawn for, so that it is drawn again only if that has
 * changed. */
typedef struct shadow_atlas {
    gpu_target target;
    light_view views[MOST_TILES];
    uint64_t casters_version;
    double time;
    bool follows_time;
    uint64_t tiles_drawn; /* in all */
} shadow_atlas;

/* A renderer's, for render/occlusion.c. */
typedef struct occlusion_targets {
    gpu_target receivers, steps[2], smoothed;
} occlusion_targets;

/* A renderer's, for render/bounce.c. */
typedef struct bounce_buffer {
    gpu_buffer words[2]; /* for odd and even sets */
    gpu_texture texels[2];
    shadow_atlas atlas;
} bounce_buffer;

/* A scene's. Zero is empty. */
typedef struct shadow_state {
    shadow_focus focus;
    shadow_atlas lights, sky;
    gpu_target peaks[2]; /* of each cell of the lights' atlas, and around it */
    uint64_t peaks_of;   /* that atlas's `tiles_drawn` */
    gpu_buffer block, sky_blocks;
    draw_list list;
    float mean_sky[3]; /* radiance */
    bool warned;
} shadow_state;
