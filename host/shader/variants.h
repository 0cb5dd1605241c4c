/* Shader variants: the programs that are compiled from one source, for different outputs, meshes
 * and lights. Materials that differ only in their numbers and texels share them. */
#pragma once

#include "shader/interface.h"

/* Shaders see each flag that is set as a macro, with VN_ before its name. */
#define VARIANT_FLAGS(X)                                                                           \
    /* The mesh. */                                                                                \
    X(EXTRAS)   /* it has vertex colours or second UVs */                                          \
    X(DEFORMED) /* it has a skin or morph targets, and a clip plays */                             \
    /* The frame. */                                                                               \
    X(NO_NORMAL_MAPS)                                                                              \
    X(ENVIRONMENT)                                                                                 \
    X(SHADOWS)                                                                                     \
    X(OCCLUSION)        /* ambient occlusion */                                                    \
    X(REFLECTIONS)      /* they are traced */                                                      \
    X(REFRACTIONS)      /* paths are traced through volumes */                                     \
    X(TRACES_PATHS)     /* indirect light is path traced */                                        \
    X(SAMPLES_SKY)      /* lobes are integrated over the environment, and not looked up in it */   \
    X(VERY_SOFT_LIGHTS) /* some light's shadow needs a finer filter */                             \
    X(SPOT_LIGHTS)                                                                                 \
    X(BLURRED_BACKGROUND)                                                                          \
    X(LINEAR_TARGET)      /* tone mapping comes in a later pass */                                 \
    X(BACKDROP_IN_TARGET) /* see shaders/host/screen/resolve.frag */                               \
    X(EFFECTS)            /* it runs an effect, or resolves their result */                        \
    X(COMPOSITE)          /* the caller's picture is the backdrop */                               \
    X(UNCLAMPED)          /* the target holds 32-bit floats, of any size and sign */               \
    /* The output: see render/outputs.c. */                                                        \
    X(RUNS_SHADE)          /* it needs the result of `shade` */                                    \
    X(HAS_SCENE_COPY)      /* passes that read the scene find a copy of it */                      \
    X(LISTS_FRAGMENTS)     /* they go into the lists of transparent fragments */                   \
    X(OBJECT_NUMBER)       /* the fragment stage gets the object's number */                       \
    X(FIRST_REPEAT_ONLY)   /* a repeated pass is drawn once */                                     \
    X(RECORDS_LOBE)        /* it notes what vn_reflection is asked for */                          \
    X(HITS)                /* its fragments are points that rays have hit, and it has no mesh */   \
    X(TEST_LIGHT)          /* the output sets the light, in place of the scene */                  \
    X(CAPTURES)            /* its vertices go to transform feedback */                             \
    X(CAPTURES_ATTRIBUTES) /* and not their positions alone */                                     \
    X(EVALUATION)          /* the caller of veneer_evaluate places the vertices */                 \
    X(NO_FRAGMENT_STEPS)   /* `surface` and `shade` are left out */

#define VARIANT_BIT(name) VARIANT_BIT_##name,
#define VARIANT_FLAG(name) VARIANT_##name = 1 << VARIANT_BIT_##name,
enum { VARIANT_FLAGS(VARIANT_BIT) };
enum { VARIANT_FLAGS(VARIANT_FLAG) };
/* These are only for the programs that shade what the camera sees. */
enum {
    VARIANTS_OF_SEEN_SURFACES = VARIANT_REFLECTIONS | VARIANT_REFRACTIONS | VARIANT_SAMPLES_SKY
};

/* The GLSL that writes a mesh's fragments. */
typedef struct output_code {
    const char *file;     /* under shaders/host; it defines vn_write_output */
    const char *function; /* the one that this file knows as VN_OUTPUT_FUNCTION, or NULL */
    bool records_debug;   /* the file defines what vn_debug does */
} output_code;

/* What a program is made for, beyond its material. Keys are compared as bytes, so this has no
 * padding. */
typedef struct variant_key {
    const output_code *output; /* NULL for a program of the host's own */
    uint32_t flags;
    uint32_t fields; /* for veneer_evaluate: the veneer_field of each attachment, in 4 bits each */
    /* Where each kind of light ends in the list, and how many lights a uniform block can hold. */
    uint16_t directional_lights, global_lights, lights, uniform_lights;
    uint32_t samples, tonemap;
} variant_key;

/* The prelude's uniforms. Those that a program does not use are NULL, which also tells whether what
 * it draws depends on the time or on the camera. */
typedef struct host_uniforms {
    gpu_uniform *seconds, *camera, *node_sign, *alpha_cutoff, *material_color, *texture_rows;
    gpu_uniform *repeats, *splits, *displacement;
} host_uniforms;

/* A program, with its uniforms found. */
typedef struct variant {
    variant_key key;
    asset *held;
    const gpu_program *program;
    host_uniforms host;
    plugin_uniforms own;
    struct variant *next;
} variant;

typedef struct variant_set {
    program_desc desc;
    uint32_t number; /* sets are numbered in the order that they were first asked for */
    variant *first;
} variant_set;

/* Set `sources` and `cache`, and zero the rest. */
typedef struct shader_library {
    shader_sources *sources;
    asset_cache *cache;
    table by_text;
    ARRAY(variant_set *) sets;
    arena memory;
} shader_library;

/* Finds or adds the set for a description. Compiles nothing. */
variant_set *variants_find(shader_library *library, const program_desc *desc);
/* Compiles the variant the first time that it is asked for. */
const variant *variants_get(shader_library *library, variant_set *set, variant_key key,
                            veneer_error *error);
/* The text of one stage of a variant, without compiling it. Free it either way. */
bool variants_assemble(shader_library *library, const variant_set *set, variant_key key,
                       gpu_stage kind, shader_stage *stage, veneer_error *error);
void shader_library_free(shader_library *library);
