/* Assets for a plugin's own samplers: images cut and stacked as GL takes them. */
#pragma once

#include "asset/texture.h"

typedef struct slices_asset {
    char *label;
    int width, height, depth;
    image_type type;
    bool srgb;
    void *texels; /* RGBA; until they are uploaded */
} slices_asset;

/* Holds the asset that will have a `slices_asset` once the loader has run. Each of several images
 * is a slice. One alone is cut into squares, unless the sampler is a sampler2D. */
asset *slices_request_asset(asset_loader *loader, uint32_t sampler, const texture_request *images,
                            uint32_t count);
