/* What the options of `veneer bake` ask for. */
#pragma once

#include "bake/bake.h"
#include "cli/output.h"

typedef struct bake_request {
    const char *low, *high, *cage, *material, *output;
    int width, height, uv_set;
    int bits;        /* zero for each map's default */
    double distance; /* negative to have it found */
    ARRAY(part_distance) part_distances;
    arena part_names;
    bake_desc bake; /* numbers that were not given are zero */
    bool in_folder;
    bool writes_model; /* the output is a .glb or a .gltf */
    bool lists_maps;   /* --map was given */
    bool prints_json;
} bake_request;

/* Free the request even after a failure. */
bool bake_request_read(const arguments *given, bake_request *request, veneer_error *error);
void bake_request_free(bake_request *request);
