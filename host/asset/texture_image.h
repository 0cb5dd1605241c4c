/* Within asset/: the decoded image of a texture, or those of its UDIM tiles. */
#pragma once

#include "base/descs.h"
#include "base/udim.h"
#include "image/image.h"

/* Tiles are all of one size and type. Zero is empty. */
typedef struct texture_image {
    image_levels *tiles;
    size_t count;
} texture_image;

/* Free it either way. */
bool texture_image_read(const texture_desc *desc, const udim_set *set, texture_image *read,
                        veneer_error *error);
void texture_image_free(texture_image *read);
