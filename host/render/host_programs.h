/* The programs that are the host's own, and not a material's. */
#pragma once

#include "shader/variants.h"

typedef enum host_program {
    PROGRAM_NONE,
    PROGRAM_SHARED_SURFACE, /* draws meshes for materials that have no shape of their own */
    PROGRAM_BACKGROUND,
    PROGRAM_GROUND,
    PROGRAM_GROUND_RECEIVER,
    PROGRAM_BLOCKER_BOUNDS,
    PROGRAM_OCCLUSION_TRACE,
    PROGRAM_OCCLUSION_FILTER,
    PROGRAM_REFLECTION_SKY,
    PROGRAM_REFLECTION_TRACE,
    PROGRAM_REFLECTION_BOUNCE,
    PROGRAM_REFLECTION_SORT,
    PROGRAM_REFLECTION_PACK,
    PROGRAM_REFLECTION_BLUR,
    PROGRAM_REFRACTION_TRACE,
    PROGRAM_REFRACTION_SKY,
    PROGRAM_REFRACTION_MEAN,
    PROGRAM_COPY_SCENE,
    PROGRAM_LIST_SORT,
    PROGRAM_LIST_COMPOSE,
    PROGRAM_LIST_DEPTH,
    PROGRAM_EFFECT_INPUT,
    PROGRAM_TANGENT_FRAMES,
    PROGRAM_SELECTION,
    PROGRAM_RESOLVE,
    PROGRAM_ACCUMULATE,
    PROGRAM_MEAN,
    PROGRAM_COMPOSITE_IMPORT,
    PROGRAM_COMPOSITE_COLOR,
    PROGRAM_COMPOSITE_DEPTH,
    PROGRAM_OVERLAY,
    PROGRAM_COUNT
} host_program;

typedef struct program_library {
    shader_library shaders;
    variant_set *own[PROGRAM_COUNT];
} program_library;

/* Compiles the variant the first time that it is asked for. */
const variant *host_program_get(program_library *library, host_program which, variant_key key,
                                veneer_error *error);
/* See shaders/host/screen/compute.glsl. */
bool host_program_is_compute(host_program which);
