/* A scene's lights, in the form that shaders/host/lights.glsl reads. */
#pragma once

#include "gpu/buffer.h"
#include "render/light_grid.h"
#include "shader/variants.h"
#include "world/world.h"

/* How many directional lights can have shadows. Those that do come first. */
enum { MAX_SUNS = 4 };

/* In world space. */
typedef struct packed_light {
    float position[3], inverse_range_squared; /* for a directional light, the way toward it */
    float color[3], most;
    float falloff[3], cone_edge;
    float axis[3], cone_steepness;
} packed_light;

/* Zero is empty. */
typedef struct light_list {
    /* Those that show: directional ones, then others that reach everywhere, then the rest. */
    ARRAY(packed_light) packed;
    ARRAY(const light_desc *) descs;
    size_t directional_count, global_count;
    bool has_spot, uploaded;
    ARRAY(vec4) spheres;
    light_grid grid;
    gpu_buffer buffer, grid_buffer;
} light_list;

/* Lists the lights where they are now. `turn` moves them all. */
void lights_gather(light_list *list, const veneer_scene *scene, const affine *turn);
/* Fits the key to the numbers and kinds of light. */
void lights_fill_key(const light_list *list, variant_key *key);
/* Uploads the lights if they have changed, and binds them. */
bool lights_bind(light_list *list, veneer_error *error);
void lights_destroy(light_list *list);
