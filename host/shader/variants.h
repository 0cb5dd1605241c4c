/* One source's programs. Materials that differ only in their numbers and texels share them. */
#pragma once

#include "shader/program.h"

/* Shaders see each that is set as a macro, with VN_ before its name. */
#define VARIANT_FLAGS(X)                                                                           \
    X(EXTRAS)   /* the mesh has vertex colours or second UVs */                                    \
    X(DEFORMED) /* it has a skin or morph targets, and plays */                                    \
    X(NO_NORMAL_MAPS)                                                                              \
    X(LINEAR_TARGET) /* tone mapping comes later */                                                \
    X(ENVIRONMENT)                                                                                 \
    X(SHADOWS)                                                                                     \
    X(OCCLUSION)                                                                                   \
    X(SPOT_LIGHTS)                                                                                 \
    X(BLURRED)            /* the background is */                                                  \
    X(BACKDROP_IN_TARGET) /* see shaders/host/resolve.frag */                                      \
    X(COMPOSITE)                                                                                   \
    X(UNCLIPPED)

#define VARIANT_BIT(name) VARIANT_BIT_##name,
#define VARIANT_FLAG(name) VARIANT_##name = 1 << VARIANT_BIT_##name,
enum { VARIANT_FLAGS(VARIANT_BIT) };
enum { VARIANT_FLAGS(VARIANT_FLAG) };

/* What a material's program writes: a veneer_channel, or one of these. */
enum {
    OUTPUT_EDGES = VENEER_CHANNEL_COUNT,
    OUTPUT_RECEIVERS, /* the normal and the depth */
    OUTPUT_CASTERS,   /* from a light: only depth */
    OUTPUT_OCCLUDERS, /* from the sky: depth and a rough albedo */
    OUTPUT_BOUNCE,    /* toward the sky: the colour of every layer */
    OUTPUT_COUNT
};

/* What a program is made for, beyond its material. It has no padding. */
typedef struct variant_key {
    uint32_t flags;
    /* Where each kind of light ends in the list, and how many a uniform block can hold. */
    uint16_t directional_lights, global_lights, lights, uniform_lights;
    uint16_t samples;
    uint8_t output, tonemap;
} variant_key;

/* A program with its uniforms found. Those that are not active are NULL. */
typedef struct variant {
    variant_key key;
    asset *held;
    const gpu_program *program;
    gpu_uniform **params; /* for each parameter that goes straight to a uniform */
    gpu_uniform **listed; /* for each of the plugin's `uniforms` */
    gpu_uniform *seconds, *node_sign, *alpha_cutoff, *material_color, *texture_rows, *repeats;
    gpu_uniform *light_clip_from_world;
    gpu_uniform *values; /* a program of the host's own takes its numbers in this array of vec4 */
    struct variant *next;
} variant;

typedef struct variant_set {
    program_desc desc;
    uint32_t number; /* in the order that they were first asked for */
    bool checked;    /* its warnings were given */
    variant *first;
} variant_set;

/* Set `files.caller` and `cache`, and zero the rest. */
typedef struct shader_library {
    source_files files;
    asset_cache *cache;
    table by_text;
    ARRAY(variant_set *) sets;
    arena memory;
} shader_library;

/* Compiles nothing. */
variant_set *variants_find(shader_library *library, const program_desc *desc);
/* Compiles it the first time. */
const variant *variants_get(shader_library *library, variant_set *set, variant_key key,
                            veneer_error *error);
void shader_library_free(shader_library *library);
