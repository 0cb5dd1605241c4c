/* Drawing views from lights into the tiles of an atlas. */
#pragma once

#include "render/renderer.h"

typedef struct atlas_request {
    const light_view *views;
    int count, tile_size, columns;
} atlas_request;

/* Draws the tiles that are out of date. Tiles lie in rows from the lower left. */
bool shadow_atlas_draw(const frame *current, shadow_atlas *atlas, const atlas_request *wanted,
                       veneer_error *error);
/* Makes every tile out of date. */
void shadow_atlas_forget(shadow_atlas *atlas);
void shadow_atlas_destroy(shadow_atlas *atlas);
