/* Within asset/: the decoded image of a texture, or those of its UDIM tiles. */
#pragma once

#include "asset/tile_cells.h"
#include "base/descs.h"
#include "base/udim.h"

/* Tiles are all of one type, and each has the size of its cell. Zero is empty. */
typedef struct texture_image {
    image_levels *tiles;
    size_t count;
    tile_layout layout; /* these two are only for a UDIM set */
    tile_cell cells[UDIM_COUNT];
} texture_image;

/* Free it either way. */
bool texture_image_read(const texture_desc *desc, const udim_set *set, texture_image *read,
                        veneer_error *error);
void texture_image_free(texture_image *read);
