/* What `veneer reduce` tells the user when it is done. */
#pragma once

#include "model/model.h"
#include "reduce/lowpoly.h"

typedef struct summary {
    const char *input, *output;
    const model *source;
    const model_material *material; /* which has the low-poly's maps */
    bool drops_textures;
    uint32_t source_triangles, triangles, vertices;
    int map_size;
    size_t bytes;
    lowpoly_report report;
} summary;

void summary_print(const summary *facts);
