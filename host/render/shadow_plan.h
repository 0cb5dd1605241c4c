/* Which lights get shadow maps, and the view of each map. A directional light, or sun, has one map
 * for each cascade. A point or spot light, or lamp, has one map or the six faces of a cube. If the
 * camera sees only a small part of those, the lamp also has a close-up of that part. */
#pragma once

#include "render/renderer.h"

enum { MAX_LAMPS = 8 };

/* These four are the structs of shaders/host/shadow_block.glsl, which describes their fields. */
typedef struct packed_cascade {
    float centre[2], width, depth_range;
} packed_cascade;

typedef struct packed_sun {
    float right[3], softness;
    float toward[3], middle_depth;
    packed_cascade cascades[MAX_CASCADES];
} packed_sun;

typedef struct packed_lamp_view {
    float from_world[3][4];
    float first_tile, radius, near, width;
} packed_lamp_view;

typedef struct shadow_block {
    packed_sun suns[MAX_SUNS];
    packed_lamp_view lamp_views[MAX_LAMPS][2];
    float lamp_lights[MAX_LAMPS];
    float tile_size, max_taps;
    int32_t cascade_count;
    uint32_t has_dither;
    float border;
    uint32_t is_indoors, unused[2];
} shadow_block;

typedef struct shadow_plan {
    shadow_block block; /* but for the tile size and the filter's settings */
    light_view views[MAX_TILES];
    int view_count;
    size_t lights_left_out; /* those that want a shadow, and get none */
} shadow_plan;

void shadow_plan_make(const frame *current, shadow_plan *plan);
