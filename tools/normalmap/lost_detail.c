/* The map is divided into cells. A cell has lost detail if the high-poly has relief there and the
 * map has little, and if the map has no extra relief in the cells around it. */
#include "normalmap/lost_detail.h"

#include "base/parallel.h"
#include "normalmap/area.h"

enum { MAX_CELLS_A_SIDE = 160, MIN_CELL_TEXELS = 8, SAMPLES_A_SIDE = 4, MIN_WRONG_SAMPLES = 2 };
enum { CELL_KEPT, CELL_LOST, CELL_COUNTED };

static const double WRONG_DEGREES = 10;
/* A cell with this share of the high-poly's variance has only softened its detail. Antialiasing
 * leaves much less of a feature that is thinner than a texel. */
static const double KEPT_VARIANCE = 0.12, KEPT_VARIANCE_IF_THIN = 0.01;
/* Less than this share of the surface is within what two good bakes can differ by. */
static const double MIN_SHARE = 0.0003;

typedef struct cell {
    float map_variance, true_variance; /* of the normals, in square degrees */
    float area;
    bool is_unbaked; /* it holds a piece that Veneer's own baker leaves out too */
    int wrong_samples, widely_wrong_samples;
} cell;

typedef struct cell_grid {
    const map_reading *map;
    const map_reference *reference;
    chart_flips flips;
    int side, columns, rows;
    cell *cells;
} cell_grid;

/* Whether the other three texels of a 2x2 square are wrong too. */
static bool is_widely_wrong(const cell_grid *grid, int x, int y) {
    for (int i = 1; i < 4; i++)
        if (reference_degrees(grid->map, grid->reference, grid->flips, x + i % 2, y + i / 2) <
            WRONG_DEGREES)
            return false;
    return true;
}

static float variance_of(vector sum_of_unit_vectors, int count) {
    vector mean = vector_scale(sum_of_unit_vectors, 1.0 / count);
    return (float)((1 - vector_dot(mean, mean)) * (180 / M_PI) * (180 / M_PI));
}

static cell measure_cell(const cell_grid *grid, int left, int top) {
    cell made = {0};
    vector map_sum = {0}, true_sum = {0};
    uint32_t island = 0;
    int count = 0;
    for (int i = 0; i < SAMPLES_A_SIDE * SAMPLES_A_SIDE; i++) {
        int x = left + i % SAMPLES_A_SIDE * grid->side / SAMPLES_A_SIDE;
        int y = top + i / SAMPLES_A_SIDE * grid->side / SAMPLES_A_SIDE;
        if (x >= grid->map->layout->width || y >= grid->map->layout->height)
            continue;
        texel_pair pair = reference_pair(grid->map, grid->reference, x, y);
        if (!pair.owner || (count && pair.owner->island != island))
            continue;
        island = pair.owner->island;
        vector mapped = reference_mapped_normal(grid->map, &pair, grid->flips);
        map_sum = vector_add(map_sum, mapped, 1);
        true_sum = vector_add(true_sum, pair.truth, 1);
        made.area += (float)texel_surface_area(grid->map->layout, x, y);
        bool is_wrong = degrees_of(vector_add(mapped, pair.truth, -1)) > WRONG_DEGREES;
        made.wrong_samples += is_wrong;
        made.widely_wrong_samples += is_wrong && is_widely_wrong(grid, x, y);
        const uint8_t *unbaked = grid->reference->unbaked;
        made.is_unbaked |=
            unbaked && unbaked[(size_t)y * (size_t)grid->map->layout->width + (size_t)x];
        count++;
    }
    if (count) {
        made.map_variance = variance_of(map_sum, count);
        made.true_variance = variance_of(true_sum, count);
    }
    return made;
}

static void measure_row(void *shared, size_t row) {
    const cell_grid *grid = shared;
    for (int column = 0; column < grid->columns; column++)
        grid->cells[(int)row * grid->columns + column] =
            measure_cell(grid, column * grid->side, (int)row * grid->side);
}

/* The index of one of the nine cells around a cell and including it, or -1 beyond the grid. */
static int neighbour(const cell_grid *grid, int index, int which) {
    int x = index % grid->columns + which % 3 - 1, y = index / grid->columns + which / 3 - 1;
    return x < 0 || y < 0 || x >= grid->columns || y >= grid->rows ? -1 : y * grid->columns + x;
}

static bool has_lost_detail(const cell_grid *grid, int index) {
    const cell *own = &grid->cells[index];
    double kept =
        own->widely_wrong_samples >= MIN_WRONG_SAMPLES ? KEPT_VARIANCE : KEPT_VARIANCE_IF_THIN;
    if (own->wrong_samples < MIN_WRONG_SAMPLES || own->map_variance > kept * own->true_variance ||
        own->true_variance < WRONG_DEGREES * WRONG_DEGREES / 4)
        return false;
    double surplus = 0;
    for (int i = 0; i < 9; i++) {
        int next = neighbour(grid, index, i);
        if (next >= 0)
            surplus += fmaxf(grid->cells[next].map_variance - grid->cells[next].true_variance, 0);
    }
    return surplus < 0.4 * own->true_variance;
}

/* Counts one place, by a flood fill from `first`. Returns the place's area. */
static double count_place(const cell_grid *grid, uint8_t *marks, int first, int *stack) {
    double area = 0;
    int count = 0;
    stack[count++] = first;
    marks[first] = CELL_COUNTED;
    while (count) {
        int index = stack[--count];
        area += grid->cells[index].area;
        for (int i = 0; i < 9; i++) {
            int next = neighbour(grid, index, i);
            if (next >= 0 && marks[next] == CELL_LOST) {
                marks[next] = CELL_COUNTED;
                stack[count++] = next;
            }
        }
    }
    return area;
}

static void count_places(const cell_grid *grid, lost_detail *lost) {
    int cell_count = grid->columns * grid->rows;
    int *stack = memory_take((size_t)cell_count, sizeof *stack);
    double largest = 0;
    for (int i = 0; i < cell_count; i++) {
        if (lost->cells[i] != CELL_LOST)
            continue;
        double area = count_place(grid, lost->cells, i, stack);
        lost->count++;
        if (area > largest) {
            int row = i / grid->columns, column = i % grid->columns;
            largest = area;
            lost->uv[0] = (column + 0.5f) * grid->side / grid->map->layout->width;
            lost->uv[1] = 1 - (row + 0.5f) * grid->side / grid->map->layout->height;
        }
    }
    free(stack);
}

lost_detail lost_detail_find(const map_reading *map, const map_reference *reference,
                             chart_flips flips) {
    int width = map->layout->width, height = map->layout->height;
    int side = (int)fmax(MIN_CELL_TEXELS, fmax(width, height) / MAX_CELLS_A_SIDE);
    cell_grid grid = {map,
                      reference,
                      flips,
                      side,
                      .columns = (width - 1) / side + 1,
                      .rows = (height - 1) / side + 1};
    int cell_count = grid.columns * grid.rows;
    grid.cells = memory_take((size_t)cell_count, sizeof *grid.cells);
    parallel_for((size_t)grid.rows, measure_row, &grid);

    lost_detail lost = {
        .cells = memory_take((size_t)cell_count, 1), .cell_side = side, .columns = grid.columns};
    double total = 0, missing = 0, unbaked = 0;
    for (int i = 0; i < cell_count; i++) {
        total += grid.cells[i].area;
        if (!has_lost_detail(&grid, i))
            continue;
        lost.cells[i] = CELL_LOST;
        missing += grid.cells[i].area;
        unbaked += grid.cells[i].is_unbaked ? grid.cells[i].area : 0;
    }
    if (missing > MIN_SHARE * total) {
        lost.share = missing / total;
        lost.is_bakeable = unbaked < missing / 2;
        count_places(&grid, &lost);
    }
    free(grid.cells);
    return lost;
}
