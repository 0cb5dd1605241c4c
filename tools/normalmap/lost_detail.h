/* Details of the high-poly that a map lacks, such as bolts that its baker's rays never reached. */
#pragma once

#include "normalmap/reference.h"

typedef struct lost_detail {
    int count;        /* of separate places */
    double share;     /* of the model's surface */
    float uv[2];      /* in the largest place */
    bool is_bakeable; /* the reference bake has most of them, so baking again restores them */
    /* For each square of `cell_side` texels, row by row, whether it has lost detail. From malloc.
     */
    uint8_t *cells;
    int cell_side, columns;
} lost_detail;

/* Detail that is only shifted or softened, as it is between any two bakers, is not lost. */
lost_detail lost_detail_find(const map_reading *map, const map_reference *reference,
                             chart_flips flips);

static inline bool lost_detail_at(const lost_detail *lost, int x, int y) {
    return lost->count && lost->cells[y / lost->cell_side * lost->columns + x / lost->cell_side];
}
