/* One lookup tells whether a run of a stencil is free and, if not, how far right the stencil must
 * move. So a search skips over whole charts, as in Burke, Hellier, Kendall and Whitwell, "A New
 * Bottom-Left-Fill Heuristic Algorithm for the Two-Dimensional Irregular Packing Problem", 2006. */
#include "unwrap/grid.h"

/* Runs are tested in this stride, since neighbouring rows mostly give the same answer. */
enum { RUN_STRIDE = 16 };

bool grid_create(int side, grid *made, veneer_error *error) {
    *made = (grid){side, memory_try((size_t)side * (size_t)side, sizeof *made->free_from, error),
                   memory_take((size_t)side, sizeof *made->longest_free)};
    for (int row = 0; row < side; row++)
        made->longest_free[row] = side;
    return made->free_from != NULL;
}

void grid_free(grid *cells) {
    free(cells->free_from);
    free(cells->longest_free);
}

/* The least `x`, at or after the spot's, that this run does not rule out. */
static int first_free_x(const grid *cells, const cell_run *run, grid_spot spot) {
    int row = spot.y + run->row;
    if (cells->longest_free[row] <= run->last - run->first)
        return cells->side;
    return cells->free_from[row * cells->side + spot.x + run->last] - run->first;
}

static const cell_run *find_blocked_run(const grid *cells, const stencil *shape, grid_spot spot) {
    for (size_t phase = 0; phase < RUN_STRIDE; phase++)
        for (size_t i = (phase + RUN_STRIDE / 2) % RUN_STRIDE; i < shape->runs.count;
             i += RUN_STRIDE)
            if (first_free_x(cells, &shape->runs.items[i], spot) > spot.x)
                return &shape->runs.items[i];
    return NULL;
}

bool grid_find(const grid *cells, const stencil *shape, int first_row, int last_row,
               grid_spot *found) {
    const cell_run *longest = shape->runs.items;
    for (const cell_run *run = longest; run < shape->runs.items + shape->runs.count; run++)
        if (run->last - run->first > longest->last - longest->first)
            longest = run;
    for (int y = first_row; y <= last_row && y + shape->height <= cells->side; y++) {
        for (grid_spot spot = {0, y}; spot.x + shape->width <= cells->side;) {
            int x = first_free_x(cells, longest, spot);
            if (x <= spot.x) {
                const cell_run *blocked = find_blocked_run(cells, shape, spot);
                if (!blocked) {
                    *found = spot;
                    return true;
                }
                x = first_free_x(cells, blocked, spot);
            }
            spot.x = x;
        }
    }
    return false;
}

static int measure_longest_free(const uint16_t *row, int side) {
    int longest = 0;
    for (int x = side - 1; x >= 0;) {
        int length = x + 1 - row[x];
        longest = length > longest ? length : longest;
        x -= length > 0 ? length + 1 : 1;
    }
    return longest;
}

void grid_fill(grid *cells, const stencil *shape, grid_spot spot) {
    for (const cell_run *run = shape->runs.items; run < shape->runs.items + shape->runs.count;
         run++) {
        int y = spot.y + run->row, first = spot.x + run->first, end = spot.x + run->last + 1;
        uint16_t *row = cells->free_from + (size_t)y * (size_t)cells->side;
        /* The run lies within one free run, and may touch filled cells at either end of that. */
        int free_start = row[first], free_end = end;
        while (free_end < cells->side && row[free_end] == free_start)
            free_end++;
        int next_free = end == free_end && end < cells->side ? row[end] : end;
        while (first > 0 && row[first - 1] == free_start && first <= free_start)
            first--;
        for (int x = first; x < free_end; x++)
            row[x] = (uint16_t)next_free;
        if (free_end - free_start == cells->longest_free[y])
            cells->longest_free[y] = measure_longest_free(row, cells->side);
    }
}
