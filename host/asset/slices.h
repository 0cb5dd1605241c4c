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

/* Returns an asset that will hold a `slices_asset` once the loader has run. With several images,
 * each is one slice. A single image is cut into square slices, unless the sampler is a
 * sampler2D. */
asset *slices_request_asset(asset_loader *loader, uint32_t sampler, const texture_request *images,
                            uint32_t count);
