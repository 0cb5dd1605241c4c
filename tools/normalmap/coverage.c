#include "normalmap/coverage.h"

#include "normalmap/area.h"

#include <string.h>

enum { MIN_PADDING_TEXELS = 2 };

/* Without padding, a small mip level takes in the background over this share of the map's width. */
static const double UNPADDED_REACH = 1.0 / 64;

static const int SIDES[4][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
static const double COS_5_DEGREES = 0.9962, COS_10_DEGREES = 0.9848;

static void color_at(const map_reading *map, int x, int y, float rgba[4]) {
    image_get(map->picture, wrap_around(x, map->picture->width),
              wrap_around(y, map->picture->height), rgba);
}

static vector direction_at(const map_reading *map, int x, int y) {
    return encoding_direction(map->encoding, map->picture, wrap_around(x, map->picture->width),
                              wrap_around(y, map->picture->height));
}

static double color_distance(const float a[4], const float b[4]) {
    vector between = vector_between(a, b);
    return sqrt(vector_dot(between, between) + (a[3] - b[3]) * (a[3] - b[3]));
}

/* Finds the commonest colour outside the islands, by the Boyer-Moore majority vote. */
static void find_background(const map_reading *map, int stride, float background[4]) {
    size_t lead = 0;
    for (int y = 0; y < map->picture->height; y += stride) {
        for (int x = 0; x < map->picture->width; x += stride) {
            float rgba[4];
            if (atlas_owner(map->layout, x, y))
                continue;
            color_at(map, x, y, rgba);
            if (!lead)
                memcpy(background, rgba, sizeof rgba);
            lead += color_distance(rgba, background) < 0.015 ? 1 : -1;
        }
    }
}

typedef enum border_kind {
    BORDER_NONE, /* not a border, or one where padding would make no difference */
    BORDER_PADDED,
    BORDER_BARE
} border_kind;

/* What lies beside a texel of an island, in one direction. */
static border_kind look_out(const map_reading *map, const map_coverage *found, int x, int y,
                            const int step[2]) {
    for (int i = 1; i <= MIN_PADDING_TEXELS + 1; i++)
        if (atlas_owner(map->layout, x + i * step[0], y + i * step[1]))
            return BORDER_NONE;
    float own[4], beyond[4];
    color_at(map, x, y, own);
    color_at(map, x + MIN_PADDING_TEXELS * step[0], y + MIN_PADDING_TEXELS * step[1], beyond);
    if (color_distance(own, found->background) < 0.04)
        return BORDER_NONE;
    return color_distance(beyond, found->background) < 0.015 ? BORDER_BARE : BORDER_PADDED;
}

bool coverage_lacks_padding(const map_reading *map, const map_coverage *found, int x, int y) {
    for (size_t side = 0; atlas_owner(map->layout, x, y) && side < COUNT_OF(SIDES); side++)
        if (look_out(map, found, x, y, SIDES[side]) == BORDER_BARE)
            return true;
    return false;
}

static bool is_flat(const map_reading *map, vector direction) {
    double step = map->picture->type == IMAGE_U8 ? 2 / 255.0 : 2 / 65535.0;
    /* A 16-bit file often holds the 8-bit flat value of 128, which is not quite zero. */
    bool rounded = fabs(direction.x - 1 / 255.0) < step && fabs(direction.y - 1 / 255.0) < step;
    return direction.z > 0 && (rounded || (fabs(direction.x) < step && fabs(direction.y) < step));
}

static bool is_curved_at(const map_reading *map, const facet *owner, int x, int y) {
    vector normal = vector_unit(atlas_frame(map->layout, owner, x, y, BASIS_FILE).normal);
    return fabs(vector_dot(normal, facet_normal(owner))) < COS_5_DEGREES;
}

static bool is_blank(const map_reading *map, int x, int y) {
    float rgba[4];
    color_at(map, x, y, rgba);
    /* Some bakers leave the zero vector, which is grey. */
    vector stored = encoding_decode((map_encoding){.transfer = map->encoding.transfer}, rgba);
    return encoding_is_blank(rgba) ||
           (map->encoding.blue != BLUE_ABSENT && vector_dot(stored, stored) < 0.001);
}

static bool is_backward(const map_reading *map, vector direction) {
    return map->kind == KIND_TANGENT && direction.z < -0.25;
}

bool coverage_is_miss(const map_reading *map, const map_coverage *found, int x, int y) {
    const facet *owner = atlas_owner(map->layout, x, y);
    vector direction = direction_at(map, x, y);
    return owner &&
           (is_blank(map, x, y) || is_backward(map, direction) ||
            (found->hole_share && is_flat(map, direction) && is_curved_at(map, owner, x, y)));
}

/* Counts of the sampled texels, and the surface areas of some. */
typedef struct census {
    double inside, outside, area;
    double blank_area, backward_area;
    double borders, bare, padded, bare_area;
    /* Texels that are exactly flat although the mesh's normals need correcting there. */
    double curved_flat, curved_flat_area;
    double cliffs, gentle; /* how many of those lie beside a steep texel, and beside a gentle one */
    double steps[2];       /* outside and inside the islands */
} census;

static bool in_one_island(const atlas *layout, const facet *owner, int x, int y,
                          const int step[2]) {
    for (int i = -2; i <= 3; i++) {
        const facet *other = atlas_owner(layout, x + i * step[0], y + i * step[1]);
        if (!other || other->island != owner->island)
            return false;
    }
    return true;
}

/* Whether the jump to the next texel is part of a straight line between two plateaus. Relief seldom
 * looks like that, but the line where the padding of two islands meets does. */
static bool is_step(const map_reading *map, vector here, int x, int y, const int step[2]) {
    vector jump = vector_add(direction_at(map, x + step[0], y + step[1]), here, -1);
    bool lasts = degrees_of(jump) > 4;
    for (int aside = -2; lasts && aside <= 2; aside += 2) {
        int across = x + aside * step[1], down = y + aside * step[0];
        vector wide = vector_add(direction_at(map, across + 4 * step[0], down + 4 * step[1]),
                                 direction_at(map, across - 3 * step[0], down - 3 * step[1]), -1);
        lasts = degrees_of(vector_add(wide, jump, -1)) < 0.4 * degrees_of(jump);
    }
    return lasts;
}

static void count_flat(const map_reading *map, const facet *owner, int x, int y, census *counts) {
    counts->curved_flat++;
    counts->curved_flat_area += texel_surface_area(map->layout, x, y);
    for (size_t side = 0; side < COUNT_OF(SIDES); side++) {
        vector next = direction_at(map, x + SIDES[side][0], y + SIDES[side][1]);
        if (!is_flat(map, next) && in_one_island(map->layout, owner, x, y, SIDES[side]))
            *(next.z < COS_10_DEGREES ? &counts->cliffs : &counts->gentle) += 1;
    }
}

static void count_texel(const map_reading *map, const map_coverage *found, int x, int y,
                        census *counts) {
    const facet *owner = atlas_owner(map->layout, x, y);
    vector here = direction_at(map, x, y);
    for (int side = 0; side < 2; side++)
        if (is_step(map, here, x, y, SIDES[side]))
            counts->steps[owner && in_one_island(map->layout, owner, x, y, SIDES[side])]++;
    counts->outside += !owner;
    if (!owner)
        return;
    double area = texel_surface_area(map->layout, x, y);
    counts->inside++;
    counts->area += area;
    bool border = false;
    for (size_t side = 0; side < COUNT_OF(SIDES); side++) {
        border_kind seen = look_out(map, found, x, y, SIDES[side]);
        counts->bare += seen == BORDER_BARE;
        counts->bare_area += seen == BORDER_BARE ? area : 0;
        counts->padded += seen == BORDER_PADDED;
        border |= !atlas_owner(map->layout, x + SIDES[side][0], y + SIDES[side][1]);
    }
    counts->borders += border;
    counts->blank_area += !border && is_blank(map, x, y) ? area : 0;
    counts->backward_area += is_backward(map, here) ? area : 0;
    if (map->kind == KIND_TANGENT && is_flat(map, here) && is_curved_at(map, owner, x, y))
        count_flat(map, owner, x, y, counts);
}

/* Whether the picture has detail at its edges that continues on the opposite edges. */
static bool picture_tiles(const map_reading *map) {
    const int sizes[2] = {map->picture->width, map->picture->height};
    for (int axis = 0; axis < 2; axis++) {
        double across = 0, beside = 0, still = 0;
        for (int along = 0; along < sizes[!axis]; along++) {
            float colors[4][4];
            for (int i = 0; i < 4; i++)
                color_at(map, axis ? along : i - 2, axis ? i - 2 : along, colors[i]);
            double near =
                color_distance(colors[0], colors[1]) + color_distance(colors[2], colors[3]);
            across += color_distance(colors[1], colors[2]);
            beside += near;
            still += near == 0;
        }
        if (across > 1.5 * beside || still > 0.5 * sizes[!axis])
            return false;
    }
    return true;
}

/* Whether the mesh uses most texels several times, or leaves no room between its islands. */
static bool mesh_repeats_picture(const atlas *layout) {
    double area = 0;
    for (size_t i = 0; i < layout->facet_count; i++)
        area += fabs(facet_double_area(&layout->facets[i])) / 2;
    return area > 2.5 * (double)layout->covered ||
           (double)layout->covered > 0.98 * layout->width * layout->height;
}

map_coverage coverage_measure(const map_reading *map, size_t sample_count) {
    map_coverage found = {.is_tiling = picture_tiles(map) || mesh_repeats_picture(map->layout)};
    int width = map->picture->width, height = map->picture->height;
    int stride = sampling_step((size_t)width * (size_t)height, sample_count);
    find_background(map, stride, found.background);
    census counts = {0};
    /* The grid is sheared, so that it meets straight borders as often as any others. */
    for (int y = 0; y < height; y++)
        for (int x = y * (stride + 1) % (stride * stride); x < width; x += stride * stride)
            count_texel(map, &found, x, y, &counts);
    if (counts.area == 0)
        return found;
    if (counts.bare > 0.03 * counts.borders + 8 && counts.bare > 1.5 * counts.padded)
        found.unpadded_share = fmin(counts.bare_area * UNPADDED_REACH * width / counts.area, 1);
    found.blank_share = counts.blank_area / counts.area;
    found.backward_share = counts.backward_area / counts.area;
    if (counts.cliffs > 2 * counts.gentle + 8 && counts.curved_flat < counts.inside / 2)
        found.hole_share = counts.curved_flat_area / counts.area;
    if (counts.steps[1] > 5e-4 * counts.inside)
        found.steps_inside =
            counts.steps[1] / counts.inside / ((counts.steps[0] + 1) / (counts.outside + 1));
    return found;
}
