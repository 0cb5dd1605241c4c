/* What Veneer refuses by name. docs/limits.md lists these. */
#pragma once

#include <stddef.h>

#define LIMIT_FILE_BYTES ((size_t)2 << 30)
#define LIMIT_SCENE_BYTES ((size_t)512 << 20)
#define LIMIT_SHADER_BYTES ((size_t)4 << 20)

enum {
    LIMIT_NESTING = 256,        /* of nodes in a scene */
    LIMIT_NODES = 8000000,      /* with every model's nodes counted at each use */
    LIMIT_TRIANGLES = 50000000, /* in one model file */
    LIMIT_LIGHTS = 4096,
    LIMIT_IMAGE_SIDE = 16384,
    LIMIT_OUTPUT_SIDE = 16384,
    LIMIT_PARAMS = 128,               /* of one plugin */
    LIMIT_UNIFORMS = 128,             /* that one plugin's callbacks set */
    LIMIT_ARRAY_ITEMS = 256,          /* of one parameter */
    LIMIT_SHADER_ARRAY_ITEMS = 65536, /* of any array in a plugin's GLSL */
    LIMIT_PASSES = 16,                /* of one plugin */
    LIMIT_REPEATS = 256,              /* of one pass */
    LIMIT_BUFFERS = 8,                /* of one plugin */
    LIMIT_BUFFER_SIDE = 4096,
    LIMIT_BUFFER_STEPS = 36000, /* that one frame may have to catch up on */
    LIMIT_EFFECTS = 32,
    LIMIT_TEXTURES = 26 /* that one material binds; a normal map is two */
};
