/* Measuring the shadow that falls on the floor of floor.h. */
#pragma once

#include "floor.h"

/* At Y = 2, over X from -3 to 0. */
#define ROOF "'mesh': 'plane', 'rotation': [-90, 0, 0], 'translation': [-1.5, 2, 0]"
#define SUN "{'type': 'directional', 'direction': [1, -2, 0], 'softness': 0}"

static const veneer_frame square = {SIDE, SIDE, .samples = 1};

static inline double linear_at(const image *picture, int x, int y) {
    return linear_from_srgb((float)bytes_at(picture, x, y).y / 255);
}

/* How much of each pixel's light is left in the middle row, beside the scene with no shadows. */
static inline void light_left(veneer_scene *scene, veneer_frame frame, double left[SIDE]) {
    veneer_error error;
    veneer_settings settings = veneer_get_settings(scene);
    for (int pass = 0; pass < 2; pass++) {
        settings.shadows = pass;
        assert_ok(veneer_set_settings(scene, &settings, &error), error);
        const image *picture = stage_capture(scene, frame);
        for (int x = 0; x < SIDE; x++)
            left[x] =
                pass ? linear_at(picture, x, SIDE / 2) / left[x] : linear_at(picture, x, SIDE / 2);
    }
}

/* The X of the shadow's right edge, from the light that is missing to the right of the middle. */
static inline double shadow_edge(veneer_scene *scene) {
    double left[SIDE], edge = 0;
    light_left(scene, square, left);
    for (int x = SIDE / 2; x < SIDE; x++)
        edge += (1 - left[x]) * 8 / SIDE;
    veneer_unload(scene);
    return edge;
}
