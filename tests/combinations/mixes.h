/* Random scenes that mix the renderer's features. One seed always gives the same scene. */
#pragma once

#include "render/plugin_stage.h"

typedef struct mix_options {
    bool with_floor;
    /* Gives every material a `discard` that never happens. It then has a shape of its own, and does
     * not take the shared program in shadow maps. */
    bool own_programs;
    /* Gives each material's first pass a blend mode, or makes it glass. */
    bool transparent;
    bool reversed; /* lists the nodes in the opposite order */
} mix_options;

/* Writes the seed's plugins and its scene, and loads that. The objects lie within about 3 units of
 * the origin, and the lights cast shadows. */
veneer_scene *mix_load(unsigned seed, mix_options options);

/* Writes model.gltf: a skinned square that faces +Z. Its clip mirrors its joint from 1 s to 2 s. */
const char *mix_write_mirroring_skin(void);
