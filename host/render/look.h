/* A material ready to draw with: a plugin's instance, its textures and its programs. One entry of a
 * scene's `materials` gives several looks if it takes different values from different models. */
#pragma once

#include "base/limits.h"
#include "material/material.h"
#include "render/maps.h"
#include "render/shading.h"

typedef struct look_unit {
    map *source;
    bool spread;
    texture_desc options;
    gpu_sampler sampler;
} look_unit;

typedef struct look {
    veneer_material material;
    render_state state;
    const char *name;
    blame where;
    asset **maps;     /* for each parameter; NULL but for a texture that is set */
    int uv_set_count; /* the fewest that any of its meshes has */

    /* From look_start. */
    shading *shared;
    look_unit *units;
    size_t unit_count;
    float (*rows)[4];
    size_t row_count;

    bool uploaded;
    uint64_t bound_in_frame;
} look;

/* The UV set that tangents should follow. */
int look_tangent_uv_set(const look *self);
/* Fails if the look reads a UV set beyond the first `uv_set_count`. */
bool look_check_uvs(const look *self, int uv_set_count, veneer_error *error);

/* Runs the plugin's `create` and settles the programs' text, once the maps are decoded. Needs no
 * GL. The error does not say where; `material.refused_param` may. */
bool look_start(look *self, shading_set *shadings, veneer_error *error);
void look_stop(look *self);
bool look_upload(look *self, veneer_renderer *renderer, veneer_error *error);

/* Gives the current program this look's uniforms and textures, once `bind` has run. */
bool look_use(const look *self, const variant *program, veneer_error *error);
