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
    float position[3], inverse_range_squared; /* a directional light: the direction toward it */
    float color[3], max_falloff;
    float falloff[3], cone_edge;
    float axis[3], cone_steepness;
} packed_light;

/* Zero is empty. */
typedef struct light_list {
    /* The lights that are not hidden: directional lights, then other lights with no range, and then
     * lights with a range. */
    ARRAY(packed_light) packed;
    ARRAY(const light_desc *) descs;
    size_t directional_count, global_count; /* where the first and the second group end */
    bool has_spot, uploaded;
    ARRAY(vec4) spheres;
    light_grid grid;
    gpu_buffer buffer, grid_buffer;
} light_list;

/* Lists the lights where they are now, each moved by `turn`. */
void lights_gather(light_list *list, const veneer_scene *scene, const affine *turn);
/* Sets the numbers and kinds of light that programs are compiled for. */
void lights_fill_key(const light_list *list, variant_key *key);
/* Uploads the lights if they have changed, and binds them. */
bool lights_bind(light_list *list, veneer_error *error);
void lights_destroy(light_list *list);
