/* The host gives out texture units and buffer bindings here, and nowhere else. Shaders see each as
 * a macro with VN_ before its name. A material's own textures take the units from 0. */
#pragma once

#include "base/limits.h"
#include "gpu/state.h"

#define HOST_UNITS(X)                                                                              \
    X(UNIT_INSTANCES)                                                                              \
    X(UNIT_OBJECT_NUMBERS)                                                                         \
    X(UNIT_DEFORMATIONS)                                                                           \
    X(UNIT_POSES)                                                                                  \
    X(UNIT_ENVIRONMENT)                                                                            \
    X(UNIT_SCENE_COLOR)                                                                            \
    X(UNIT_SCENE_DEPTH)                                                                            \
    X(UNIT_DEPTH_SAMPLES)                                                                          \
    X(UNIT_SCENE_NORMALS)                                                                          \
    X(UNIT_SHADOW_MAPS)                                                                            \
    X(UNIT_BLOCKER_BOUNDS)                                                                         \
    X(UNIT_RAY_SCENE) X(UNIT_HITS) X(UNIT_REFLECTIONS) X(UNIT_TRACED_LIGHT) X(UNIT_OCCLUSION)
#define HOST_BLOCKS(X)                                                                             \
    X(BLOCK_FRAME)                                                                                 \
    X(BLOCK_VIEW)                                                                                  \
    X(BLOCK_LIGHTS) X(BLOCK_LIGHT_GRID) X(BLOCK_SHADOWS) X(BLOCK_SKY) X(BLOCK_FRAGMENT_LISTS)
#define HOST_STORAGE(X)                                                                            \
    X(STORAGE_LIST_WORDS) X(STORAGE_LIST_POOL) X(STORAGE_INSPECTION) X(STORAGE_RAYS)

#define BINDING_NAME(name) name,
enum { UNIT_LAST_OF_MATERIAL = LIMIT_TEXTURES - 1, HOST_UNITS(BINDING_NAME) UNIT_COUNT };
enum { HOST_BLOCKS(BINDING_NAME) BLOCK_COUNT };
enum { HOST_STORAGE(BINDING_NAME) STORAGE_COUNT };

_Static_assert((int)UNIT_COUNT <= GPU_TEXTURE_UNITS && (int)BLOCK_COUNT <= GPU_BUFFER_BINDINGS &&
                   (int)STORAGE_COUNT <= GPU_BUFFER_BINDINGS,
               "the caller's bindings are saved for all that are used");
