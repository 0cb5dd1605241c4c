/* A lit floor for things to cast shadows on, seen from above. */
#pragma once

#include "plugin_stage.h"

/* From +Z, a white floor at Z = 0 that fills the view, with further nodes. The sun comes from +X at
 * 45 degrees, so a point at height H has its shadow H to its left. */
#define FLOOR_SCENE                                                                                \
    "{'camera': {'position': [0, 0, 9], 'target': [0, 0, 0], 'ortho_height': 8}, 'shadows': true," \
    " 'ambient': 0, 'lights': [{'type': 'directional', 'direction': [-1, 0, -1],"                  \
    " 'intensity': 1}], 'nodes': [{'mesh': 'plane', 'scale': 4, 'material': 'diffuse'}, %s]}"

static inline double red_at(const image *picture, double x, double y) {
    return bytes_at(picture, (int)((4 + x) * picture->width / 8),
                    (int)((4 - y) * picture->width / 8))
        .x;
}

static inline bool is_shadowed(const image *picture, double x, double y) {
    return red_at(picture, x, y) < 20;
}

static inline const image *draw_over_floor(int side, const char *nodes) {
    return stage_capture(stage_load(FLOOR_SCENE, nodes), (veneer_frame){side, side, .samples = 1});
}
