/* What it takes to draw with a material instance: its programs, texture units and uniforms. */
#pragma once

#include "base/limits.h"
#include "gpu/target.h"
#include "render/own_samplers.h"

#include <cglm/vec4.h>

typedef struct texture_unit {
    gpu_texture texture;
    gpu_sampler sampler;
} texture_unit;

/* One of the plugin's buffers. render/buffers.c draws it, and keeps `unit` up to date. */
typedef struct buffer_binding {
    variant_set *fill, *step; /* one may be NULL */
    texture_unit unit;
    gpu_target of_frame; /* if it follows the picture's size */
} buffer_binding;

/* Zero is none. */
typedef struct material_binding {
    uint64_t serial;                     /* of the instance that it was made for */
    variant_set *programs[LIMIT_PASSES]; /* by the plugin's numbers for its passes */
    ARRAY(texture_unit) units;
    size_t plain_unit_count; /* those of UDIM sets come after these */
    ARRAY(vec4) rows;        /* of the textures' transforms */
    own_samplers own;
    variant_set *effect;     /* NULL for a material */
    buffer_binding *buffers; /* their texture units follow `units` */
    uint32_t buffer_count;
    asset *simulation; /* the state of the buffers that have a fixed size, or NULL */
    bool steps_through_time;
    uint64_t bound_in_frame;
} material_binding;

/* Call this once the material's `Texture` maps are uploaded. It uploads the textures of the
 * plugin's own samplers, and settles the text of the programs. It compiles nothing. */
bool material_binding_make(material_binding *self, const material_instance *material,
                           shader_library *library, sampler_cache *samplers, veneer_error *error);
void material_binding_free(material_binding *self);

/* Gives the current program the material's uniforms and textures, once its `bind` has run. */
bool material_binding_use(const material_binding *self, const material_instance *material,
                          const variant *program, veneer_error *error);
