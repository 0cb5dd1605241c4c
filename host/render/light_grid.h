/* Which lights of limited range reach each cell of a grid. It is in world space, so it changes only
 * when a light moves, and serves vertex steps as well as pixels. */
#pragma once

#include "base/error.h"

typedef struct light_grid {
    float origin[3], cells_per_unit[3];
    int cells[3];
    /* Where each cell's list starts in this array, one more entry to end the last, then the lists.
     */
    int32_t *words;
    size_t word_count, capacity;
} light_grid;

/* `spheres` are x, y, z and radius. They are listed by number, counting from `first_number`. */
bool light_grid_build(light_grid *grid, const float (*spheres)[4], size_t count,
                      int32_t first_number, veneer_error *error);
