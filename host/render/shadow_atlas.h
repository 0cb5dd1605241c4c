/* Drawing light views into an atlas. */
#pragma once

#include "render/renderer.h"

typedef struct atlas_request {
    const light_view *views;
    int count, tile_size, columns;
    gpu_format format; /* of colour, beside the depth; or GPU_NO_FORMAT */
    int output;
    bool simplifies; /* whether parallel views may take simplified meshes */
} atlas_request;

/* Draws the tiles that are out of date, in rows from the lower left. */
bool shadow_atlas_draw(const frame *current, shadow_atlas *atlas, const atlas_request *wanted,
                       veneer_error *error);
