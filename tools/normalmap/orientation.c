/* Five tests each score how well the picture fits the mesh under each mirroring. A score is near 0
 * for a picture that has nothing to do with the mesh, and at most 1. No test depends on which way
 * red and green point. */
#include "normalmap/orientation.h"

#include "normalmap/curl.h"
#include "normalmap/sample.h"
#include "normalmap/tally.h"

enum { SEAM_SAMPLES = 400, BORDER_SAMPLES = 600, AREA_SAMPLES = 2000 };
/* Added to the number of votes, so that a few of them cannot give a high score. */
enum { DOUBT_VOTES = 32 };

/* In seeded tests, a map of other UVs seldom gains more than this from any mirroring. */
static const double MIN_GAIN = 0.33;
/* With this share of the islands blank, TEST_FILLED scores 0. */
static const double MAX_BLANK_SHARE = 0.1;

typedef enum fit_test {
    TEST_SEAMS,   /* the two sides of a seam show the same normal */
    TEST_BORDERS, /* the relief stops at the borders of the UV islands */
    TEST_ISLANDS, /* the relief lies inside the islands */
    TEST_NORMALS, /* the map follows, or corrects, the mesh's normals */
    TEST_FILLED,  /* no blank texels lie inside the islands */
    TEST_COUNT
} fit_test;

typedef double fit_scores[MIRRORING_COUNT][TEST_COUNT];

void orientation_move_texel(const image *picture, map_mirroring mirroring, int *x, int *y) {
    *x = wrap_around(*x, picture->width);
    *y = wrap_around(*y, picture->height);
    *x = mirroring & MIRRORED_HORIZONTALLY ? picture->width - 1 - *x : *x;
    *y = mirroring & MIRRORED_VERTICALLY ? picture->height - 1 - *y : *y;
}

static vector direction_at(const map_reading *map, map_mirroring mirroring, vector place) {
    int x = (int)floor(place.x), y = (int)floor(place.y);
    orientation_move_texel(map->picture, mirroring, &x, &y);
    return encoding_direction(map->encoding, map->picture, x, y);
}

static double change_degrees(const map_reading *map, map_mirroring mirroring, vector from,
                             vector step) {
    return degrees_of(vector_add(direction_at(map, mirroring, vector_add(from, step, 1)),
                                 direction_at(map, mirroring, from), -1));
}

/* A point on one of a facet's edges, on the map. */
typedef struct border_point {
    vector place, inward; /* in texels; `inward` is a unit vector */
} border_point;

static border_point point_on_edge(const facet *triangle, int start, int end, double along) {
    const float(*at)[2] = triangle->corners;
    int apex = 3 - start - end;
    vector edge = {at[end][0] - at[start][0], at[end][1] - at[start][1], 0};
    vector to_apex = {at[apex][0] - at[start][0], at[apex][1] - at[start][1], 0};
    return (border_point){vector_add((vector){at[start][0], at[start][1], 0}, edge, along),
                          vector_unit(vector_across(to_apex, vector_unit(edge)))};
}

/* Votes for the two sides agreeing better than they would with one side's slope reversed. */
static void vote_on_seam(const map_reading *map, const shared_edge *edge, double along,
                         tally votes[MIRRORING_COUNT][FLIP_COUNT]) {
    const double noise_degrees = 0.5, object_space_chance_degrees = 10;
    vector normals[MIRRORING_COUNT][2][FLIP_COUNT];
    for (int side = 0; side < 2; side++) {
        const facet *triangle = &map->layout->facets[edge->facets[side]];
        border_point on = point_on_edge(triangle, edge->ends[side][0], edge->ends[side][1], along);
        vector place = vector_add(on.place, on.inward, 0.75);
        frame axes = map->kind == KIND_OBJECT
                         ? (frame){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}
                         : atlas_frame(map->layout, triangle, (int)floor(place.x),
                                       (int)floor(place.y), BASIS_FILE);
        for (map_mirroring mirroring = 0; mirroring < MIRRORING_COUNT; mirroring++)
            normals_for_flips(&axes, direction_at(map, mirroring, place), normals[mirroring][side]);
    }
    for (map_mirroring mirroring = 0; mirroring < MIRRORING_COUNT; mirroring++) {
        const vector *first = normals[mirroring][0], *second = normals[mirroring][1];
        for (map_flips flips = 0; flips < FLIP_COUNT; flips++) {
            double apart = degrees_of(vector_add(first[flips], second[flips], -1));
            double reversed =
                fmin(degrees_of(vector_add(first[flips], second[flips ^ FLIP_BOTH], -1)),
                     degrees_of(vector_add(first[flips ^ FLIP_BOTH], second[flips], -1)));
            if (map->kind == KIND_OBJECT)
                reversed = object_space_chance_degrees;
            tally_add(&votes[mirroring][flips],
                      vote_for_smaller(apart + noise_degrees, reversed + noise_degrees));
        }
    }
}

static double cut_texels(const atlas *layout, const shared_edge *edge) {
    return edge->cut ? edge_texels(layout->facets, edge) : 0;
}

static void test_seams(const map_reading *map, fit_scores fits) {
    const atlas *layout = map->layout;
    double total = 0;
    for (size_t i = 0; i < layout->edges.count; i++)
        total += cut_texels(layout, &layout->edges.items[i]);
    tally votes[MIRRORING_COUNT][FLIP_COUNT] = {0};
    line_sampler sampler = line_sampler_start(fmax(2, total / SEAM_SAMPLES));
    for (size_t i = 0; i < layout->edges.count; i++) {
        const shared_edge *edge = &layout->edges.items[i];
        double length = cut_texels(layout, edge), along;
        while (line_sampler_next(&sampler, length, &along))
            vote_on_seam(map, edge, along, votes);
    }
    for (map_mirroring mirroring = 0; mirroring < MIRRORING_COUNT; mirroring++)
        for (const tally *each = votes[mirroring]; each < votes[mirroring] + FLIP_COUNT; each++)
            fits[mirroring][TEST_SEAMS] =
                fmax(fits[mirroring][TEST_SEAMS], each->sum / (each->count + DOUBT_VOTES));
}

/* Votes for the picture changing less just outside a border than just inside it. Padding is
 * constant along its streaks, and a background is constant everywhere. */
static void vote_on_border(const map_reading *map, border_point on, tally votes[MIRRORING_COUNT]) {
    const double margin = 1.5, reach = 2;
    vector inside = vector_add(on.place, on.inward, margin);
    vector outside = vector_add(on.place, on.inward, -margin);
    vector step_in = vector_scale(on.inward, reach), step_out = vector_scale(on.inward, -reach);
    vector farthest = vector_add(outside, step_out, 1);
    if (atlas_owner(map->layout, (int)floor(outside.x), (int)floor(outside.y)) ||
        atlas_owner(map->layout, (int)floor(farthest.x), (int)floor(farthest.y)))
        return;
    for (map_mirroring mirroring = 0; mirroring < MIRRORING_COUNT; mirroring++)
        tally_add(&votes[mirroring],
                  vote_for_smaller(change_degrees(map, mirroring, outside, step_out),
                                   change_degrees(map, mirroring, inside, step_in)));
}

/* Edge number 3 * facet + corner is the one that lies opposite that corner. */
static double border_texels(const atlas *layout, const bool *joined, size_t edge) {
    const float(*at)[2] = layout->facets[edge / 3].corners;
    const float *start = at[(edge + 1) % 3], *end = at[(edge + 2) % 3];
    return joined[edge] ? 0 : hypotf(end[0] - start[0], end[1] - start[1]);
}

static void test_borders(const map_reading *map, fit_scores fits) {
    const atlas *layout = map->layout;
    bool *joined = memory_take(layout->facet_count, 3 * sizeof *joined);
    for (const shared_edge *edge = layout->edges.items;
         edge < layout->edges.items + layout->edges.count; edge++)
        for (int side = 0; !edge->cut && side < 2; side++)
            joined[3 * (size_t)edge->facets[side] + 3 - edge->ends[side][0] - edge->ends[side][1]] =
                true;
    double total = 0;
    for (size_t edge = 0; edge < 3 * layout->facet_count; edge++)
        total += border_texels(layout, joined, edge);
    tally votes[MIRRORING_COUNT] = {0};
    line_sampler sampler = line_sampler_start(fmax(2, total / BORDER_SAMPLES));
    for (size_t edge = 0; edge < 3 * layout->facet_count; edge++) {
        double length = border_texels(layout, joined, edge), along;
        while (line_sampler_next(&sampler, length, &along))
            vote_on_border(map,
                           point_on_edge(&layout->facets[edge / 3], (int)((edge + 1) % 3),
                                         (int)((edge + 2) % 3), along),
                           votes);
    }
    free(joined);
    for (map_mirroring mirroring = 0; mirroring < MIRRORING_COUNT; mirroring++)
        fits[mirroring][TEST_BORDERS] =
            votes[mirroring].sum / (votes[mirroring].count + DOUBT_VOTES);
}

/* Sums for Pearson's correlation of pairs of numbers. */
typedef struct correlation {
    double count, a, b, aa, bb, ab;
} correlation;

static void correlation_add(correlation *sums, double a, double b) {
    *sums = (correlation){sums->count + 1,  sums->a + a,      sums->b + b,
                          sums->aa + a * a, sums->bb + b * b, sums->ab + a * b};
}

/* `noise` is a variance that is added to both, so that two faint signals do not correlate. */
static double correlation_of(const correlation *sums, double noise) {
    double count = sums->count + DOUBT_VOTES, a = sums->a / (sums->count + 1e-9);
    double b = sums->b / (sums->count + 1e-9);
    return (sums->ab - a * sums->b) /
           sqrt((sums->aa - a * sums->a + noise * count) *
                (sums->bb - b * sums->b + noise * count)) *
           sums->count / count;
}

/* From 0 to 1: whether the picture changes in every direction from a texel, as padding does not. */
static double relief_at(const map_reading *map, vector place) {
    static const vector steps[] = {{1, 0, 0}, {0, 1, 0}, {1, 1, 0}, {1, -1, 0}};
    const double faint_degrees = 0.05;
    double least = INFINITY;
    for (size_t i = 0; i < COUNT_OF(steps) && least > 0; i++)
        least = fmin(least, change_degrees(map, MIRRORED_NEITHER, place, steps[i]));
    return least / (least + faint_degrees);
}

/* An object-space map follows the mesh's normal, along any axes. A tangent-space map leans toward
 * the face's normal. */
static void correlate_normals(const map_reading *map, const facet *owner, int x, int y,
                              vector stored, correlation sums[3][3]) {
    frame axes = atlas_frame(map->layout, owner, x, y, BASIS_FILE);
    vector expected =
        map->kind == KIND_OBJECT ? axes.normal : frame_to_tangent(&axes, facet_normal(owner));
    const double mesh_values[] = {expected.x, expected.y, expected.z};
    const double map_values[] = {stored.x, stored.y, stored.z};
    for (int axis = 0; axis < 3; axis++)
        for (int channel = 0; channel < 3; channel++)
            if (map->kind == KIND_OBJECT || (axis == channel && axis < 2))
                correlation_add(&sums[axis][channel], mesh_values[axis], map_values[channel]);
}

static double normals_score(map_kind kind, correlation sums[3][3]) {
    double total = 0;
    for (int axis = 0; axis < 3; axis++) {
        double best = 0;
        for (int channel = 0; channel < 3; channel++)
            best = fmax(best, fabs(correlation_of(&sums[axis][channel], 1e-4)));
        total += best;
    }
    return total / (kind == KIND_OBJECT ? 3 : 2);
}

/* Returns the share of the picture's relief that lies outside the islands, as the picture is. */
static double test_areas(const map_reading *map, fit_scores fits) {
    correlation islands[MIRRORING_COUNT] = {0}, normals[MIRRORING_COUNT][3][3] = {0};
    tally blanks[MIRRORING_COUNT] = {0};
    for (uint32_t i = 0; i < AREA_SAMPLES; i++) {
        int left, top;
        sample_place(map->picture, i, &left, &top);
        vector place = {left, top, 0}, stored = direction_at(map, MIRRORED_NEITHER, place);
        double relief = relief_at(map, place);
        for (map_mirroring mirroring = 0; mirroring < MIRRORING_COUNT; mirroring++) {
            int x = left, y = top;
            orientation_move_texel(map->picture, mirroring, &x, &y);
            const facet *owner = atlas_owner(map->layout, x, y);
            correlation_add(&islands[mirroring], owner != NULL, relief);
            if (owner)
                tally_add(&blanks[mirroring], vector_is_zero(stored));
            if (owner && !vector_is_zero(stored))
                correlate_normals(map, owner, x, y, stored, normals[mirroring]);
        }
    }
    for (map_mirroring mirroring = 0; mirroring < MIRRORING_COUNT; mirroring++) {
        fits[mirroring][TEST_ISLANDS] = correlation_of(&islands[mirroring], 0.003);
        fits[mirroring][TEST_FILLED] = 1 - tally_mean(blanks[mirroring]) / MAX_BLANK_SHARE;
        fits[mirroring][TEST_NORMALS] = normals_score(map->kind, normals[mirroring]);
    }
    return (islands->b - islands->ab) / (islands->b + DOUBT_VOTES);
}

/* By how much the picture fits better when it is mirrored. It is zero if any test objects. */
static double gain_from(fit_scores fits, map_mirroring mirroring) {
    /* The islands of any two layouts overlap a good deal by chance, so those tests count for less.
     */
    static const double weights[TEST_COUNT] = {1, 1, 0.4, 1, 0.2};
    const double max_loss = 0.15, min_exact_gain = 0.1;
    double gains[TEST_COUNT], total = 0;
    for (fit_test test = 0; test < TEST_COUNT; test++) {
        gains[test] = fmax(fits[mirroring][test], 0) - fmax(fits[MIRRORED_NEITHER][test], 0);
        total += weights[test] * gains[test];
        if (gains[test] < -max_loss)
            return 0;
    }
    /* Seams and borders show that the picture lines up to the texel. The other tests do so only
     * when they gain a great deal. */
    bool lines_up = gains[TEST_SEAMS] + gains[TEST_BORDERS] > min_exact_gain ||
                    gains[TEST_NORMALS] > MIN_GAIN ||
                    (gains[TEST_ISLANDS] > MIN_GAIN && fits[mirroring][TEST_ISLANDS] > 0.85);
    return lines_up && fits[mirroring][TEST_FILLED] > 0 ? total : 0;
}

orientation orientation_find(const map_reading *map) {
    fit_scores fits = {0};
    test_seams(map, fits);
    test_borders(map, fits);
    double relief_outside = test_areas(map, fits), best = MIN_GAIN;
    /* Mirroring a picture once makes its green read as DirectX's, so such a reading is evidence
     * too. */
    const double directx_bonus =
        map->kind == KIND_TANGENT && curl_glimpse(map->picture) < -2 ? 0.15 : 0;
    const double *as_is = fits[MIRRORED_NEITHER];
    orientation found = {.looks_foreign = as_is[TEST_SEAMS] < 0.1 && as_is[TEST_BORDERS] < 0.22 &&
                                          relief_outside > 0.12};
    /* A symmetric layout fits two mirrorings alike, and the first is by far the commonest. */
    const double tie_margin = 0.05;
    for (map_mirroring mirroring = MIRRORED_VERTICALLY; mirroring < MIRRORING_COUNT; mirroring++) {
        double gain = gain_from(fits, mirroring) + (mirroring == MIRRORED_BOTH ? 0 : directx_bonus);
        if (gain > best) {
            found = (orientation){.mirroring = mirroring};
            best = gain + tie_margin;
        }
    }
    return found;
}
