/* Baking maps of a high-poly onto the low-poly parts that share one image. */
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

/* Ending with NULL. */
extern const char *const bake_map_names[BAKE_MAP_COUNT + 1];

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

enum { MISS_CELLS = 8 };

/* The misses in one cell of a grid over the map. */
typedef struct miss_cell {
    size_t count;
    int x, y;      /* a texel that has one */
    uint32_t part; /* which is on this of the rig's low-poly parts */
} miss_cell;

typedef struct bake_counts {
    size_t rays, missed, behind; /* `behind` are among `missed` */
    size_t clipped;              /* texels whose height is out of range */
} bake_counts;

typedef struct bake_result {
    image maps[BAKE_MAP_COUNT];
    bake_counts counts;
    miss_cell misses[MISS_CELLS * MISS_CELLS];
} bake_result;

/* Where none of a texel's rays meets a face, it shows the low-poly itself. The result is the same
 * on any number of processors. Free it either way. */
bool bake_maps(const bake_desc *desc, bake_result *result, veneer_error *error);
void bake_result_free(bake_result *result);
