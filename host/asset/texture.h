/* A texture asset holds an image's mip levels, made for one kind of content such as colour or
 * normals. */
#pragma once

#include "asset/loader.h"
#include "asset/tile_cells.h"
#include "base/udim.h"
#include "image/mipmap.h"
#include "mesh/mesh.h"

typedef struct texture_asset {
    bool applies;        /* its pixels meet the texture_condition of its request */
    float mean[3];       /* of a colour texture, roughly; linear */
    bool has_own_levels; /* its file holds mip levels */
    char *label;
    char *warning; /* or NULL */
    uint64_t announced_by;
    bool tiled;                             /* it is a UDIM set */
    uint32_t tiles[(UDIM_COUNT + 31) / 32]; /* one bit for each tile that exists */
    tile_layout layout;
    tile_cell *cells; /* one for each tile, in order */
    size_t tile_count;
    mipmap *chains; /* one, or one for each tile, until they are uploaded */
    size_t chain_count;
} texture_asset;

typedef struct texture_request {
    const texture_desc *desc; /* must last until the loader has run */
    const asset *pixels;      /* an `image` to take in place of the file, or NULL */
    udim_set tiles;           /* to take in place of the file, or zero */
    uint32_t content;
    source_location where;
    /* For warnings about a normal map: a mesh that has it, or NULL, and its model's name. */
    const mesh *triangles;
    const char *model;
} texture_request;

/* Returns an asset that will hold a `texture_asset` once the loader has run. */
asset *texture_request_asset(asset_loader *loader, const texture_request *wanted);
/* Reports the texture's warning, if it has one, once for each loader. */
void texture_announce(asset_loader *loader, const asset *held);
/* Frees the mip levels, once they are on the GPU. */
void texture_free_chains(texture_asset *loaded);

/* Returns an asset that holds a copy of the caller's pixels, as an `image`. */
asset *texture_add_pixels(asset_cache *cache, const veneer_image *pixels, veneer_error *error);
