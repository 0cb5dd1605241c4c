/* What to bake, and what comes of it. */
#pragma once

#include "atlas/atlas.h"
#include "bake/coverage.h"
#include "bake/material.h"
#include "image/image.h"

/* Maps marked RGB have three channels, and the others have one. */
typedef enum bake_map {
    BAKE_NORMAL,    /* RGB, tangent space */
    BAKE_OBJECT,    /* RGB, normals in each low-poly mesh's own space */
    BAKE_OCCLUSION, /* traced, or the high-poly's own occlusion map where that is darker */
    BAKE_HEIGHT,
    BAKE_CURVATURE,
    BAKE_THICKNESS,
    BAKE_POSITION, /* RGB, from 0 to 1 across the projection's `bounds` */
    BAKE_BENT,     /* RGB, the mean direction of unoccluded rays, in tangent space */
    BAKE_MISSES,
    /* The maps from here on hold the material, and have the desc's `material_type`. */
    BAKE_COLOR, /* RGB; sRGB unless it has floats */
    BAKE_ROUGHNESS,
    BAKE_METALLIC,
    BAKE_EMISSIVE, /* RGB; unless it has floats, sRGB and divided by `emissive_scale` */
    BAKE_OPACITY,  /* the material's alpha, and zero where rays miss */
    BAKE_ORM,      /* RGB: occlusion, roughness and metalness, as glTF packs them */
    BAKE_ID,       /* RGB, a colour for each material, or for each node if there is one material */
    BAKE_MAP_COUNT
} bake_map;

enum { BAKE_DEFAULT_SAMPLES = 4, BAKE_DEFAULT_RAYS = 32 };

/* Zero means the default for every number but `padding`. Lengths are in the models' units. */
typedef struct bake_desc {
    const projection *rig;
    const atlas *layout;   /* not tiled */
    const uint32_t *parts; /* for each of the layout's parts, its number among the rig's `lows` */

    /* The high-poly's materials come from `shader` if it has a function, else from `materials`.
     * With neither, they are plain white and have no normal maps. */
    const material_set *materials;
    material_shader shader;

    bool wanted[BAKE_MAP_COUNT];
    image_type type;          /* of the maps of geometry; 8 bits are dithered */
    image_type material_type; /* of BAKE_COLOR and the maps after it */
    bool directx;             /* green points down in BAKE_NORMAL and BAKE_BENT */
    int samples; /* for each texel; by default 4, or 1 where it is smooth (centres.h) */
    int rays;    /* for each texel, of occlusion and of thickness */
    double occlusion_length, thickness_length;
    double height_range;     /* the height that is white; as far below the low-poly is black */
    double curvature_radius; /* the convex radius that is stored as 0.88 */
    int padding;             /* in texels, or PAD_EVERYWHERE */

    bool misses_are_opaque; /* BAKE_OPACITY holds the material's alpha alone */

    coverage *reached; /* if set, it is told what the rays reached */
    bool wants_shells; /* fills the result's `shells` */
    /* If set, it is called from any thread as the work proceeds. */
    void (*progress)(void *user, size_t done, size_t count);
    void *user;
} bake_desc;

enum { MISS_CELLS = 8, CURVATURE_BINS = 256 };

/* The misses in one cell of a grid over the map. */
typedef struct miss_cell {
    size_t count;
    int x, y;      /* the first texel that has a miss */
    uint32_t part; /* the low-poly part that this texel lies on */
} miss_cell;

typedef struct bake_counts {
    size_t rays, missed;
    size_t behind;  /* rays that met the back of a face, or began inside the high-poly */
    size_t fronts;  /* rays that met the front of a face; with none, the bake is worthless */
    size_t clipped; /* texels whose height is out of range */
} bake_counts;

/* How many texels have each strength of curvature. Those of several images can be added. */
typedef struct curvature_histogram {
    size_t bins[CURVATURE_BINS];
} curvature_histogram;

/* A texel whose rays all miss shows the low-poly's own shape, and the nearest texel's material. */
typedef struct bake_result {
    image maps[BAKE_MAP_COUNT];
    /* For each texel, 1 + the number of the high-poly shell that it shows, or 0. */
    uint32_t *shells;
    bake_counts counts;
    miss_cell misses[MISS_CELLS * MISS_CELLS];
    double emissive_scale; /* the emission that white stands for; at least 1 */
    /* As given, or as found for this image. */
    double height_range, curvature_radius;
    curvature_histogram curvatures;
} bake_result;
