/* A scene's lights, in the form that shaders/host/lights.glsl reads. */
#pragma once

#include "base/descs.h"
#include "base/memory.h"
#include "base/text.h"
#include "gpu/buffer.h"
#include "render/hierarchy.h"
#include "render/light_grid.h"

typedef struct placed_light {
    light_desc desc;
    uint32_t node; /* or VENEER_NONE */
} placed_light;

typedef struct light_list {
    ARRAY(placed_light) lights;
    size_t directional_count, global_count;
    struct packed_light *packed;
    float (*spheres)[4];
    light_grid grid;
    gpu_buffer buffer, grid_buffer;
    bool uploaded;
} light_list;

/* Adds the lights of a scene that has none, set around a camera's right, up and back. An
 * environment needs only a soft key light. */
void lights_add_rig(light_list *list, const float axes[3][3], bool has_environment);
/* After the last light is added. */
void lights_close(light_list *list);
void lights_free(light_list *list);

/* The macros that fit the shaders to these lights. */
void lights_define(const light_list *list, text *defines);
/* Uploads the lights if they have moved, and binds them. `turn` moves them all. */
bool lights_bind(light_list *list, const hierarchy *tree, const affine *turn, veneer_error *error);
