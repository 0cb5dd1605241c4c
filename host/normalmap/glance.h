/* A look at a map that is cheap enough for every load. */
#pragma once

#include "image/image.h"
#include "mesh/mesh.h"

typedef enum glance_kind {
    GLANCE_UNSURE,
    GLANCE_TANGENT,
    GLANCE_OBJECT,
    GLANCE_GREY,
    GLANCE_COLOR
} glance_kind;

glance_kind normalmap_glance(const image *picture);

typedef struct map_use {
    const char *label;  /* its path, or where in a model it lies */
    bool embedded;      /* in a model, so there is no file to convert */
    uint32_t content;   /* VENEER_CONTENT_TANGENT_NORMALS or VENEER_CONTENT_OBJECT_NORMALS */
    bool directx_green; /* as the scene says */
    const char
        *model; /* the path of a model, or the name of a shape, that it is used on; or NULL */
    const mesh *triangles; /* the part of that which it is used on, or NULL */
} map_use;

/* Whether the map is clearly of another kind or green than its use says. If so, `warning` names
 * the map, says what is wrong and gives the command that fixes it. Safe on any thread. */
bool normalmap_misused(const image *picture, const map_use *use, veneer_error *warning);
