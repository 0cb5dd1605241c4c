#include "normalmap/tears.h"

/* A larger map is searched along evenly spaced lines. */
enum { MAX_LINES = 384 };

static const double MIN_JUMP = 0.15; /* between two components of unit normals: about 9 degrees */

/* A search for tears in green between left and right or, if `transposed`, for tears in red between
 * above and below. A place is a `step` along a `line`, which is a row or else a column. */
typedef struct tear_search {
    const map_reading *map;
    bool transposed;
} tear_search;

static const facet *owner_at(tear_search search, int line, int step) {
    return atlas_owner(search.map->layout, search.transposed ? line : step,
                       search.transposed ? step : line);
}

/* X is the slope along the line, and Y is the slope that may be torn. */
static vector normal_on_line(tear_search search, int line, int step) {
    const map_reading *map = search.map;
    if (!search.transposed)
        return encoding_direction(map->encoding, map->picture, step, line);
    vector normal = encoding_direction(map->encoding, map->picture, line, step);
    return (vector){normal.y, normal.x, normal.z};
}

/* The size of the slope with which a bake leans the mesh's normal back to its face. */
static double baked_slope(tear_search search, const facet *owner, int line, int step) {
    frame axes = atlas_frame(search.map->layout, owner, search.transposed ? line : step,
                             search.transposed ? step : line, BASIS_FILE);
    vector face = frame_to_tangent(&axes, facet_normal(owner));
    return fabs(search.transposed ? face.x : face.y);
}

/* Whether the slope turns into its negative between this texel and the next, and all at once.
 * The mesh must account for much of that slope, since a fine weave changes its sign too. */
static bool is_torn(tear_search search, int line, int step) {
    const facet *owner = owner_at(search, line, step);
    /* A bake may jump in any way at an edge of the mesh. */
    if (!owner || owner != owner_at(search, line, step + 1))
        return false;
    vector before = normal_on_line(search, line, step);
    if (fabs(before.y) < MIN_JUMP / 3)
        return false;
    vector after = normal_on_line(search, line, step + 1);
    double jump = fabs(after.y - before.y);
    return jump > MIN_JUMP && fabs(after.y + before.y) < jump / 3 &&
           fabs(after.x - before.x) < jump * 2 / 3 &&
           fabs(before.y - normal_on_line(search, line, step - 1).y) < jump / 3 &&
           fabs(after.y - normal_on_line(search, line, step + 2).y) < jump / 3 &&
           baked_slope(search, owner, line, step) > jump / 4;
}

/* A tear must cross two lines, since a crease that runs nearly along them crosses one at a time. */
static int count_tears(tear_search search) {
    const image *picture = search.map->picture;
    int lines = search.transposed ? picture->width : picture->height;
    int steps = search.transposed ? picture->height : picture->width, count = 0;
    for (int line = 0; line + 1 < lines; line += (lines - 1) / MAX_LINES + 1)
        for (int step = 1; step + 2 < steps; step++)
            count += is_torn(search, line, step) && is_torn(search, line + 1, step);
    return count;
}

bool tears_in_green(const map_reading *map) {
    const int min_tears = 4, times_chance = 3;
    int in_green = count_tears((tear_search){map, false});
    /* Noise tears red as often as green, so red shows how many tears to expect by chance. */
    return in_green >= min_tears &&
           in_green >= min_tears + times_chance * count_tears((tear_search){map, true});
}
