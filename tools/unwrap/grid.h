/* A square of cells that fills up with stencils. */
#pragma once

#include "unwrap/stencil.h"

enum { GRID_MOST_SIDE = 16384 };

typedef struct grid {
    int side;
    /* For each cell, where the next run of free cells in its row starts. For a free cell, that is
     * the start of its own run. */
    uint16_t *free_from;
    int *longest_free; /* the longest run of free cells in each row */
} grid;

typedef struct grid_spot {
    int x, y;
} grid_spot;

/* Free it either way. */
bool grid_create(int side, grid *made, veneer_error *error);
void grid_free(grid *cells);

/* Finds the lowest free spot, and then the leftmost, with `y` from `first_row` to `last_row`. */
bool grid_find(const grid *cells, const stencil *shape, int first_row, int last_row,
               grid_spot *found);
void grid_fill(grid *cells, const stencil *shape, grid_spot spot);

/* What lies outside the grid is not free. */
static inline bool grid_is_free(const grid *cells, point2 at) {
    return at.x >= 0 && at.y >= 0 && at.x < cells->side && at.y < cells->side &&
           cells->free_from[(int)at.y * cells->side + (int)at.x] <= (int)at.x;
}
