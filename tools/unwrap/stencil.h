/* The grid cells that a chart and its margin touch, as runs along each row. */
#pragma once

#include "unwrap/outline.h"

typedef struct cell_run {
    int row, first, last;
} cell_run;

/* Zero is empty. It may be drawn again and again, and keeps its memory. */
typedef struct stencil {
    int width, height;
    point2 offset;   /* what is added to a transformed point to give its place among the cells */
    double mean_row; /* of the cells */
    ARRAY(cell_run) runs;
    ARRAY(uint64_t) bits; /* scratch space */
} stencil;

/* Transforms the outline by point_rotate, and widens it by `margin` cells. Returns false if that
 * is wider or higher than `most_cells`. */
bool stencil_draw(stencil *shape, const segment_list *outline, point2 transform, double margin,
                  int most_cells);
void stencil_free(stencil *shape);
