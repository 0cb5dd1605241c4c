/* A scene's shadow maps. They are a cache: each tile remembers what it was drawn for, and is drawn
 * again only when that changes. Views whose shadows are fitted alike therefore share them. */
#pragma once

#include "gpu/target.h"
#include "render/caster_inputs.h"
#include "render/draw_list.h"
#include "render/light_view.h"

enum { MAX_TILES = 72 }; /* 4 suns of 4 cascades, and 8 lamps of a cube and a close-up */

/* Square tiles in one target. */
typedef struct shadow_atlas {
    gpu_target target;
    gpu_buffer view_blocks;
    light_view views[MAX_TILES]; /* zero for a tile that holds nothing */
    uint64_t casters_version;
    unsigned dependencies; /* DEPENDS_ON_*, of any tile */
    caster_inputs inputs;
    uint64_t tiles_drawn; /* since it was made */
} shadow_atlas;

/* Zero is empty. */
typedef struct shadow_cache {
    shadow_atlas lights;
    gpu_target blocker_bounds[2]; /* of the lights' atlas: see screen/blocker_bounds.frag */
    uint64_t bounds_tiles_drawn;  /* that atlas's `tiles_drawn` when they were found */
    bool bounds_have_walls;
    gpu_buffer lights_block;
    draw_list casters;
    bool warned; /* of lights that get no shadow */
} shadow_cache;
