/* What to bake, and how. */
#pragma once

#include "atlas/atlas.h"
#include "bake/paint.h"
#include "bake/projection.h"

typedef enum bake_map {
    BAKE_NORMAL,
    BAKE_OBJECT,
    BAKE_OCCLUSION,
    BAKE_HEIGHT,
    BAKE_CURVATURE,
    BAKE_THICKNESS,
    BAKE_COLOR,
    BAKE_MISSES,
    BAKE_MAP_COUNT
} bake_map;

typedef struct bake_desc {
    const projection *rig;
    const atlas *layout;   /* not tiled */
    const uint32_t *parts; /* for each of the layout's parts, its number among the rig's */
    const paint *colors;   /* for BAKE_COLOR */
    bool wanted[BAKE_MAP_COUNT];
    image_type type; /* 8 bits are dithered */
    bool directx;
    int samples; /* for each texel; one is its centre */
    int rays;    /* for each texel, of occlusion and of thickness */
    double occlusion_length, thickness_length;
    double height_range; /* the height that is white; as far below is black */
    int padding;         /* in texels, or PAD_EVERYWHERE */
    /* If set, called from any thread with the rows that are done. */
    void (*progress)(void *user, size_t done, size_t count);
    void *user;
} bake_desc;
