/* Within `veneer bake`: all that one run of the command works on. */
#pragma once

#include "bake/commands/request.h"
#include "bake/sets.h"
#include "export/scene_source.h"

enum { MODEL_LOW, MODEL_HIGH, MODEL_CAGE, MODEL_COUNT, PLACES_TOLD = 3 };

typedef struct sampled_ray {
    vector start, surface; /* where it starts, and the low-poly's point that it is for */
    bool missed;
} sampled_ray;

/* One texture set's files, and what came of baking it. */
typedef struct set_job {
    const char *paths[BAKE_MAP_COUNT]; /* NULL for a map that is not written to a file */
    model_material worn;               /* for a model: the maps as a material, and nothing else */
    arena memory;                      /* holds that material's images */
    bake_counts counts;
    miss_cell worst[PLACES_TOLD]; /* the places with the most misses, the worst first */
    ARRAY(sampled_ray) rays;      /* for --json */
    veneer_error error;           /* its cause is zero if there was none */
} set_job;

typedef struct bake_job {
    bake_request request;       /* whose `bake` is completed as the work goes on */
    model *models[MODEL_COUNT]; /* the high-poly is NULL if it comes from a scene */
    scene_source *scene;
    const model *high;
    uint32_t unwrapped_parts; /* how many of the low-poly's parts were given new UVs */
    projection rig;
    material_set *materials;
    coverage *reached;
    set_desc chosen;
    set_list found;
    set_job *sets; /* one for each that was found */
    double emissive_scale;
    arena memory;
} bake_job;
