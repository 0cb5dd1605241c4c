#include "bake/shared_fans.h"

/* With fewer texels for each triangle of the high-poly, the rays of a group meet different
 * triangles, and tracing them together is slower. */
static const double LEAST_TEXELS_A_TRIANGLE = 32;

/* Texels are grouped by the sector of the circle that their turn lies in. */
enum { SECTORS = 16 };

/* Centres that wait to be traced together. They all take the turn of the last to join. If they took
 * a fixed turn for their sector, the few directions would show as bands. */
typedef struct fan_group {
    size_t count;
    double turns;
    centre *centres[FANS_AT_ONCE];
} fan_group;

static void trace_fans(const bake_desc *desc, const hemisphere *directions, fan_group *group) {
    if (!group->count)
        return;
    const high_point *points[FANS_AT_ONCE];
    fan_view found[FANS_AT_ONCE];
    for (size_t i = 0; i < group->count; i++)
        points[i] = &group->centres[i]->found;
    fans_find_openness(desc->rig, points, group->count,
                       fan_create(directions, 0, 1, group->turns, desc->occlusion_length), found);
    for (size_t i = 0; i < group->count; i++)
        group->centres[i]->around = found[i];
    group->count = 0;
}

bool shared_fans_trace(const bake_desc *desc, const hemisphere *directions, int left, int top,
                       centre_grid *grid) {
    if ((double)desc->layout->covered < LEAST_TEXELS_A_TRIANGLE * desc->rig->highs.triangle_count)
        return false;
    enum { BAND_ROWS = BLOCK_SIDE / 2 };
    fan_group groups[SECTORS][2] = {0}; /* off floaters, and on them */
    /* Down the columns of a band, so that each group covers about a square. */
    for (int i = 0; i < BLOCK_SIDE * BLOCK_SIDE; i++) {
        int band = i / (BAND_ROWS * BLOCK_SIDE), along = i / BAND_ROWS % BLOCK_SIDE;
        int column = band ? BLOCK_SIDE - 1 - along : along, row = band * BAND_ROWS + i % BAND_ROWS;
        centre *at = &grid->rows[row + 1][column + 1];
        if (!at->is_smooth)
            continue;
        double turns = fan_turns_of_texel(left + column, top + row);
        fan_group *group = &groups[(int)(turns * SECTORS)][fan_is_on_floater(&at->found)];
        group->turns = turns;
        group->centres[group->count++] = at;
        if (group->count == FANS_AT_ONCE)
            trace_fans(desc, directions, group);
    }
    for (int i = 0; i < 2 * SECTORS; i++)
        trace_fans(desc, directions, &groups[i / 2][i % 2]);
    return true;
}
