/* The maps that are baked from one material. */
#pragma once

#include "export/look.h"
#include "image/image.h"

typedef enum map_kind {
    MAP_BASE_COLOR, /* sRGB */
    MAP_OPACITY,
    MAP_NORMAL, /* with OpenGL's green */
    MAP_OCCLUSION,
    MAP_ROUGHNESS,
    MAP_METALLIC,
    MAP_EMISSIVE, /* linear floats */
    MAP_KIND_COUNT
} map_kind;

/* A map that the mode does not give has no pixels. One that is constant is a single texel of 16
 * bits or of floats. The others have 8 bits, but for MAP_EMISSIVE. */
typedef struct baked_maps {
    image of[MAP_KIND_COUNT];
} baked_maps;

void baked_maps_free(baked_maps *maps);

static inline bool map_is_constant(const image *map) {
    return map->width == 1 && map->height == 1;
}

/* Maps that are the same everywhere. Free them either way. */
bool baked_maps_from_look(look_mode mode, const look *value, baked_maps *maps, veneer_error *error);

/* What a renderer reads from the maps at a place, with V pointing up. */
look baked_maps_sample(const baked_maps *maps, const texture_desc *placement, const float place[2]);

/* ---- Filling maps texel by texel ---- */

enum { SRGB_TABLE_SIZE = 1 << 14 };

typedef struct map_painter {
    look_mode mode;
    int width, height;
    baked_maps maps;
    uint8_t *covered, *colored; /* whether a texel has a sample, and one that was not discarded */
    uint8_t srgb_from_linear[SRGB_TABLE_SIZE + 1];
} map_painter;

/* Returns NULL on failure. */
map_painter *painter_create(look_mode mode, int width, int height, veneer_error *error);
/* Safe on several threads, for different texels. */
void painter_set(map_painter *painter, size_t texel, const look *value);
/* Pads the maps to their edges, and moves them to `maps`. `any` is the look of some texel, and
 * gives the exact values of constant maps. */
bool painter_finish(map_painter *painter, const look *any, baked_maps *maps, veneer_error *error);
void painter_free(map_painter *painter);
