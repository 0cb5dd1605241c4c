/* The low-poly's corners with their smoothed normals, or with their places on a given cage. */
#pragma once

#include "bake/parts.h"

/* Each array has three corners for each triangle of the low-poly's original parts, in the world. */
typedef struct cage {
    float (*positions)[3];
    float (*outward)[3]; /* the smoothed normal, or the offset to the corner's place on the cage */
    size_t corner_count;
} cage;

/* Gives the corners their smoothed normals. Free the cage even after a failure. */
bool cage_build(const part_list *lows, cage *made, veneer_error *error);
/* Points the corners at a model that encloses the low-poly. */
bool cage_fit(cage *built, const model *outer, const model *low, veneer_error *error);
void cage_free(cage *built);
