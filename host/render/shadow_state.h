/* What a scene keeps of its shadows between frames. */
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
} shadow_atlas;

/* Zero is empty. */
typedef struct shadow_state {
    shadow_focus focus;
    shadow_atlas lights, sky;
    gpu_buffer block;
    draw_list list;
    float mean_sky[3]; /* radiance */
    bool warned;
} shadow_state;
