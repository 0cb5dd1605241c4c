/* Points spread over the dense surface, which stand for it once it has been simplified. */
#pragma once

#include "reduce/geometry.h"

typedef struct sample {
    float position[3], normal[3];
    /* Its match on the low-poly. */
    uint32_t triangle;
    float weights[3]; /* of that triangle's corners, at the nearest point */
    float distance;
} sample;

typedef struct sample_list {
    sample *items; /* free it when done */
    uint32_t count;
} sample_list;

/* About `count` of them, each standing for the same area. Their matches are unset. */
bool samples_scatter(const mesh *dense, uint32_t count, sample_list *made, veneer_error *error);
