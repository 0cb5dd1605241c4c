/* The programs of a plugin under one set of macros, which materials that differ only in their
 * numbers and texels share. */
#pragma once

#include "render/programs.h"

/* What a program is made for, beyond the material. */
typedef struct variant_key {
    veneer_channel channel;
    bool no_normal_maps;
    bool extras;        /* the mesh has vertex colours or second UVs */
    bool linear_target; /* tone mapping comes later */
} variant_key;

enum { VARIANT_COUNT = VENEER_CHANNEL_COUNT * 8 };

/* A program with its uniforms found. Those that are not active are NULL. */
typedef struct variant {
    const gpu_program *program;
    gpu_uniform **params; /* for each parameter that goes straight to a uniform */
    gpu_uniform **listed; /* for each of the plugin's `uniforms` */
    gpu_uniform *seconds, *node_sign, *alpha_cutoff, *material_color, *map_rows;
} variant;

typedef struct shading {
    const plugin *owner;
    const char *defines, *textures;
    uint32_t number;
    bool checked; /* its warnings were given */
    variant *variants[VARIANT_COUNT];
} shading;

typedef struct shading_set {
    source_files files;
    asset_holder *holder;
    text defines; /* of the whole scene */
    table by_text;
    ARRAY(shading *) all;
    arena memory;
} shading_set;

/* Needs no GL. */
shading *shadings_get(shading_set *set, const plugin *owner, const char *defines,
                      const char *textures);
/* Compiles it the first time. */
const variant *shadings_variant(shading_set *set, shading *shared, variant_key key,
                                veneer_error *error);
void shadings_free(shading_set *set);
