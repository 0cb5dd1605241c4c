/* The models and images that the checks' scenes use. Each is written into a folder. */
#pragma once

#include "base/memory.h"

#include <veneer/plugin.h>

/* Signs for X and Y, or for U and V: {-1, 1} mirrors, and {-1, -1} is a half turn. */
typedef struct flip {
    int x, y;
} flip;
#define UNFLIPPED ((flip){1, 1})

/* What the textures of a scene hold. */
typedef struct paint {
    flip uv;    /* of the mesh's UVs, which the texels follow so as to stay in place */
    flip space; /* of the mesh's own space, which object-space normals follow */
    bool black; /* all zeros instead */
} paint;

/* These return the file's name, or NULL. */

/* A lopsided pattern that suits the parameter. */
const char *props_texture(arena *pool, const char *folder, const veneer_param *param, paint colours,
                          veneer_error *error);
const char *props_environment(arena *pool, const char *folder, veneer_error *error);
/* A square grid from -1 to 1 that faces +Z. */
const char *props_sheet(arena *pool, const char *folder, flip positions, flip uvs,
                        veneer_error *error);

typedef enum flaw {
    FLAW_EQUAL_UVS,
    FLAW_COLLINEAR_UVS,
    FLAW_HUGE_UVS,
    FLAW_NO_NORMALS,
    FLAW_OPPOSED_NORMALS,
    FLAW_GRAZING_NORMALS,
    FLAW_NO_UVS,
    FLAW_COUNT
} flaw;

/* Such as "a mesh whose UVs are all equal". */
const char *props_flaw_name(flaw kind);
/* The same grid with that flaw. */
const char *props_flawed_sheet(arena *pool, const char *folder, flaw kind, veneer_error *error);
