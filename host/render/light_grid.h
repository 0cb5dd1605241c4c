/* Clustered lighting: which lights of limited range reach each cell of a grid. The grid is in world
 * space, so it changes only when a light moves, and it serves vertex steps as well as pixels. */
#pragma once

#include "base/error.h"

typedef struct light_grid {
    float origin[3], cells_per_unit[3];
    int cells[3];
    /* First comes the index at which each cell's list starts, and one more index to end the last
     * list. The lists of light numbers follow. */
    int32_t *words;
    size_t word_count, capacity;
} light_grid;

/* `spheres` are x, y, z and radius. They are listed by number, counting from `first_number`. */
bool light_grid_build(light_grid *grid, const float (*spheres)[4], size_t count,
                      int32_t first_number, veneer_error *error);
