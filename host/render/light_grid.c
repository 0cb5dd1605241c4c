#include "render/light_grid.h"

#include "base/box.h"
#include "base/memory.h"

#include <string.h>

/* Together these keep the grid under 10 MiB. */
static const double MAX_CELLS = 1 << 17, MAX_ENTRIES = 1 << 21;

/* Lays out cells of a size, and returns a bound on the words that they need, or 0 if too many. */
static size_t lay_out(light_grid *grid, const box *bounds, double size, const float (*spheres)[4],
                      size_t count) {
    double cells[3], entries = 0;
    for (int i = 0; i < 3; i++) {
        double extent = fmax((double)bounds->high[i] - bounds->low[i], 1e-30);
        cells[i] = fmin(fmax(ceil(extent / size), 1), MAX_CELLS + 1);
        grid->origin[i] = bounds->low[i];
        grid->cells[i] = (int)cells[i];
        grid->cells_per_unit[i] = (float)(cells[i] / extent);
    }
    for (size_t light = 0; light < count; light++) {
        double covered = 1;
        for (int i = 0; i < 3; i++)
            covered *= fmin(2.0 * spheres[light][3] * grid->cells_per_unit[i] + 3, cells[i]);
        entries += covered;
    }
    double total = cells[0] * cells[1] * cells[2];
    return total > MAX_CELLS || entries > MAX_ENTRIES ? 0 : (size_t)(total + entries) + 2;
}

/* Visits each cell that the sphere touches. With no `number` it counts the sphere there, and with
 * one it lists that number there. */
static void mark(light_grid *grid, const float sphere[4], const int32_t *number) {
    int low[3], high[3];
    float centre[3];
    for (int i = 0; i < 3; i++) {
        float reach = sphere[3] * grid->cells_per_unit[i], last = (float)(grid->cells[i] - 1);
        centre[i] = (sphere[i] - grid->origin[i]) * grid->cells_per_unit[i];
        low[i] = (int)fminf(fmaxf(centre[i] - reach, 0), last);
        high[i] = (int)fminf(fmaxf(centre[i] + reach, 0), last);
    }
    int at[3];
    for (at[2] = low[2]; at[2] <= high[2]; at[2]++) {
        for (at[1] = low[1]; at[1] <= high[1]; at[1]++) {
            for (at[0] = low[0]; at[0] <= high[0]; at[0]++) {
                float squared = 0;
                for (int i = 0; i < 3; i++) {
                    float gap = fabsf(centre[i] - (float)at[i] - 0.5f) - 0.5f;
                    gap = gap > 0 ? gap / grid->cells_per_unit[i] : 0;
                    squared += gap * gap;
                }
                int32_t *cell =
                    grid->words + at[0] + grid->cells[0] * (at[1] + grid->cells[1] * at[2]);
                if (squared > sphere[3] * sphere[3])
                    continue;
                if (number)
                    grid->words[--*cell] = *number;
                else
                    ++*cell;
            }
        }
    }
}

bool light_grid_build(light_grid *grid, const float (*spheres)[4], size_t count,
                      int32_t first_number, veneer_error *error) {
    box bounds = BOX_EMPTY;
    double log_radii = 0;
    for (size_t light = 0; light < count; light++) {
        const float *s = spheres[light];
        box_include(&bounds, (float[]){s[0] - s[3], s[1] - s[3], s[2] - s[3]},
                    (float[]){s[0] + s[3], s[1] + s[3], s[2] + s[3]});
        log_radii += log((double)s[3]);
    }
    double size = exp(log_radii / (double)count) / 4;
    size_t needed = lay_out(grid, &bounds, size, spheres, count);
    for (; !needed; needed = lay_out(grid, &bounds, size, spheres, count))
        size *= 1.2;
    if (needed > grid->capacity) {
        free(grid->words);
        grid->words = memory_try(needed * 2, sizeof *grid->words, error);
        grid->capacity = grid->words ? needed * 2 : 0;
        if (!grid->words)
            return false;
    }

    /* Counts become the ends of the lists, and filling each from its end leaves its start. */
    int32_t cell_count = grid->cells[0] * grid->cells[1] * grid->cells[2], end = cell_count + 1;
    memset(grid->words, 0, (size_t)end * sizeof *grid->words);
    for (size_t light = 0; light < count; light++)
        mark(grid, spheres[light], NULL);
    for (int32_t cell = 0; cell <= cell_count; cell++)
        grid->words[cell] = end += grid->words[cell];
    grid->word_count = (size_t)end;
    for (size_t light = count; light-- > 0;)
        mark(grid, spheres[light], &(int32_t){first_number + (int32_t)light});
    return true;
}
