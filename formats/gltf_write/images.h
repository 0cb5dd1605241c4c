/* Within gltf_write/: the PNG or JPEG that a glTF texture needs, made from a material's maps. */
#pragma once

#include "base/descs.h"
#include "codec/encoding.h"

typedef enum image_use {
    USE_DATA,
    USE_COLOR,      /* sRGB */
    USE_BASE_COLOR, /* sRGB, with alpha that the second source's red multiplies */
    USE_NORMALS,
    USE_HEIGHTS,           /* that become a normal map */
    USE_ROUGHNESS_METALLIC /* from the first source's green and the second's blue */
} image_use;

typedef struct image_recipe {
    image_use use;
    const texture_desc *sources[2]; /* either may be NULL */
    /* For USE_ROUGHNESS_METALLIC with a glossiness map: roughness is 1 - amount * its alpha. */
    bool is_glossiness;
    /* That glossiness, or the depth of USE_HEIGHTS as a share of the image's width. */
    float amount;
} image_recipe;

typedef struct made_image {
    image_file file;
    bool is_jpeg;
    float scale; /* multiplies the colours, which were divided by it if they were above 1 */
} made_image;

/* Safe on any thread. Free the file's bytes either way. */
bool make_image(const image_recipe *recipe, made_image *made, veneer_error *error);

/* Whether two textures read the same pixels. */
bool is_same_image(const texture_desc *a, const texture_desc *b);
