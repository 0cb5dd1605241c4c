/* What the options of `veneer bake` ask for, and the names of its files. */
#pragma once

#include "bake/bake.h"
#include "bake/sets.h"
#include "cli/output.h"

typedef struct bake_request {
    const char *low, *high, *cage, *material, *output;
    int width, height, uv_set;
    double distance; /* negative to have it found */
    bake_desc bake;  /* lengths that were not given are zero */
    bool in_folder;
} bake_request;

bool bake_request_read(const arguments *given, bake_request *request, veneer_error *error);

typedef struct bake_output {
    const char *path;
    output_kind kind;
} bake_output;

/* The request's own name if that is enough, else STEM_MATERIAL_MAP.UDIM.EXTENSION with the parts
 * that are needed. */
bake_output bake_output_for(arena *pool, const bake_request *request, const model *low,
                            texture_set set, bake_map map);
