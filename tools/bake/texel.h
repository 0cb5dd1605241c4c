/* Within bake/: one texel, from its samples to its value in each map. */
#pragma once

#include "bake/hemisphere.h"
#include "bake/patches.h"
#include "bake/raw.h"
#include "bake/samples.h"

enum { MOST_PATCHES = 4 };

/* What all the texels of one image share. */
typedef struct texel_context {
    const bake_desc *desc; /* with its defaults filled in */
    bake_result *result;
    hemisphere around;
    int fan_count; /* how many of a texel's samples share its rays of occlusion and thickness */
    bool reads_material, traces_occlusion;
    bool may_adapt; /* the number of samples was not given, so smooth texels may take just one */
    bake_map maps[BAKE_MAP_COUNT]; /* the wanted maps that are not made from the raw ones alone */
    size_t map_count;
    raw_maps raw;
    uint8_t *has_hits; /* for each texel */
} texel_context;

/* Sums over a texel's samples. */
typedef struct texel_sums {
    int samples, hits, misses; /* the back of a face can be both a hit and a miss */
    vector normal, position, bend;
    double height, openness, thickness;
    int fans;   /* the samples that added to `openness`, `bend` and `thickness` */
    frame axes; /* of the low-poly, unless the texel is within one triangle */
    int patch_count;
    /* The part and the shell that most samples hit, by Boyer and Moore's majority vote. */
    const placed_part *part;
    uint32_t shell;
    int lead;
} texel_sums;

typedef struct texel {
    int x, y;
    int sample_count;               /* that it will have in the end */
    const fan_view *known_openness; /* if its occlusion was traced beforehand, else NULL */
    texel_place place;
    texel_sums sums;
    material_patch patches[MOST_PATCHES];
    int patch_samples[MOST_PATCHES]; /* how many samples each stands for */
} texel;

static inline void texel_begin(texel *at, int x, int y, texel_place place, int sample_count) {
    static const texel_sums no_sums; /* which is copied faster than memory is cleared */
    at->x = x;
    at->y = y;
    at->sample_count = sample_count;
    at->known_openness = NULL;
    at->place = place;
    at->sums = no_sums;
}

/* Adds what one sample found. The sample is at `point`, on the triangle `on`. */
void texel_add(const texel_context *context, texel *at, const laid_triangle *on,
               const low_point *point, const high_point *found);
/* The points that the desc's shader must evaluate, one for each patch. */
void texel_list_points(const texel *at, material_point *points);
/* Writes the texel to each map. `shaded` has the values of those points, or is NULL with no shader.
 */
void texel_store(const texel_context *context, const texel *at, const material_value *shaded);
