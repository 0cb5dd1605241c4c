/* Within gltf_write/: references to textures, with their images, samplers and transforms. */
#pragma once

#include "gltf_write/document.h"
#include "gltf_write/images.h"

typedef struct planned_image {
    image_recipe recipe;
    made_image made;
    veneer_error *error; /* or NULL */
    uint32_t index;      /* in the file */
} planned_image;

/* Images are made in parallel, so materials are gone through twice: once to plan their images, and
 * after textures_make_images to be written. Zero is empty. */
typedef struct texture_writer {
    document *out;
    ARRAY(planned_image) images;
    table images_by_recipe;
    bool is_planning;
} texture_writer;

void textures_make_images(texture_writer *self);
void textures_free(texture_writer *self);

/* Adds a textureInfo object under the key, unless the recipe has no source. `strength_key` is NULL,
 * or names a further number in that object. Returns the image's `scale`. */
float put_texture(texture_writer *self, text *json, const char *key, const image_recipe *recipe,
                  const char *strength_key, float strength);

/* Whether KHR_texture_transform can hold the texture's transform. */
bool texture_transform_fits(const texture_desc *texture);
/* Whether two textures are read at the same place. */
bool is_same_placement(const texture_desc *a, const texture_desc *b);
