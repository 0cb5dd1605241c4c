/* Where a bake's rays start, and which way they run. */
#pragma once

#include "bake/parts.h"

/* For each corner of a part's triangles, in the world. */
typedef struct cage_part {
    float (*positions)[3];
    float (*outward)[3]; /* its smoothed normal, or the way to its place on a given cage */
} cage_part;

typedef struct cage {
    cage_part *parts; /* one for each low-poly part; they point into the first's arrays */
    size_t corner_count;
} cage;

/* With smoothed normals. Free it either way. */
bool cage_build(const part_list *lows, cage *made, veneer_error *error);
/* Points the corners at a model that is the low-poly pushed outward. */
bool cage_fit(cage *built, const model *shell, const model *low, veneer_error *error);
void cage_free(cage *built);
