#include "normalmap/reference.h"

#include "normalmap/area.h"
#include "normalmap/tally.h"

enum {
    SAMPLE_COUNT = 160 * 160,
    PATCHES_A_SIDE = 32,
    PATCH_COUNT = PATCHES_A_SIDE * PATCHES_A_SIDE
};

static const double MAX_DEGREES = 25, VISIBLE_DEGREES = 2;

void reference_free(map_reference *reference) {
    image_free(&reference->normals);
    free(reference->unbaked);
    *reference = (map_reference){0};
}

texel_pair reference_pair(const map_reading *map, const map_reference *reference, int x, int y) {
    x = wrap_around(x, map->layout->width);
    y = wrap_around(y, map->layout->height);
    texel_pair pair = {.owner = atlas_owner(map->layout, x, y)};
    if (!pair.owner)
        return pair;
    pair.stored = encoding_direction(map->encoding, map->picture, x, y);
    pair.truth = encoding_direction((map_encoding){0}, &reference->normals, x, y);
    atlas_weights(map->layout, pair.owner, x, y, pair.weights);
    if (vector_is_zero(pair.stored) || vector_is_zero(pair.truth))
        pair.owner = NULL;
    return pair;
}

vector reference_mapped_normal(const map_reading *map, const texel_pair *pair, chart_flips flips) {
    if (map->kind == KIND_OBJECT)
        return axes_from_channels(map->axes, pair->stored);
    frame axes = facet_frame(pair->owner, pair->weights, BASIS_FILE);
    return frame_to_object(&axes, flipped(pair->stored, flips_of(flips, pair->owner->chart)));
}

double reference_degrees(const map_reading *map, const map_reference *reference, chart_flips flips,
                         int x, int y) {
    texel_pair pair = reference_pair(map, reference, x, y);
    return pair.owner ? degrees_between(reference_mapped_normal(map, &pair, flips), pair.truth) : 0;
}

static double capped_degrees(vector normal, vector truth) {
    return fmin(degrees_of(vector_add(normal, truth, -1)), MAX_DEGREES);
}

/* Visits about SAMPLE_COUNT texels that have a pair, on a sheared grid. */
static void for_each_pair(const map_reading *map, const map_reference *reference,
                          void (*visit)(void *sums, const texel_pair *pair, int x, int y),
                          void *sums) {
    int step = sampling_step(map->layout->covered, SAMPLE_COUNT);
    for (int y = 0; y < map->layout->height; y += step) {
        for (int x = y / step % step; x < map->layout->width; x += step) {
            texel_pair pair = reference_pair(map, reference, x, y);
            if (pair.owner)
                visit(sums, &pair, x, y);
        }
    }
}

static int patch_at(const atlas *layout, int x, int y) {
    return y * PATCHES_A_SIDE / layout->height * PATCHES_A_SIDE +
           x * PATCHES_A_SIDE / layout->width;
}

/* ---- Which flips and which vertex normals fit best ---- */

typedef struct comparison {
    const other_normals *normals;
    const bool *directx;
    facet_frames frames; /* of the last facet that was visited */
    double area, unmapped;
    double degrees[NORMAL_SET_COUNT][FLIP_COUNT], improved_area[NORMAL_SET_COUNT][FLIP_COUNT];
    float patches[PATCH_COUNT][FLIP_COUNT]; /* with the mesh's own normals */
} comparison;

static void compare_pair(void *user, const texel_pair *pair, int x, int y) {
    comparison *sums = user;
    const atlas *layout = sums->normals->layout;
    if (sums->frames.triangle != pair->owner)
        facet_frames_make(sums->normals, pair->owner, &sums->frames);
    vector stored = flipped(pair->stored,
                            flips_of((chart_flips){FLIP_NONE, sums->directx}, pair->owner->chart));
    double area = texel_surface_area(layout, x, y), own[FLIP_COUNT] = {0};
    for (normal_set set = 0; set < NORMAL_SET_COUNT; set++) {
        frame axes = facet_frames_at(&sums->frames, set, pair->weights);
        vector normals[FLIP_COUNT];
        normals_for_flips(&axes, stored, normals);
        for (map_flips flips = 0; flips < FLIP_COUNT; flips++) {
            double degrees = capped_degrees(normals[flips], pair->truth);
            sums->degrees[set][flips] += area * degrees;
            if (set == NORMALS_OWN) {
                own[flips] = degrees;
                sums->patches[patch_at(layout, x, y)][flips] += (float)degrees;
            }
            sums->improved_area[set][flips] += degrees < own[flips] - VISIBLE_DEGREES ? area : 0;
        }
        if (set == NORMALS_OWN)
            sums->unmapped += area * capped_degrees(vector_unit(axes.normal), pair->truth);
    }
    sums->area += area;
}

static map_flips best_flips(const double degrees[FLIP_COUNT]) {
    map_flips best = FLIP_NONE;
    for (map_flips flips = 0; flips < FLIP_COUNT; flips++)
        best = degrees[flips] < degrees[best] ? flips : best;
    return best;
}

/* Each patch of the map casts one vote. */
static double score_against_others(const comparison *sums, map_flips best) {
    const double significant = 3.5, *degrees = sums->degrees[NORMALS_OWN];
    double least = INFINITY;
    for (map_flips other = 0; other < FLIP_COUNT; other++) {
        tally votes = {0};
        for (int i = 0; i < PATCH_COUNT; i++)
            tally_add(&votes, vote_for_smaller(sums->patches[i][best], sums->patches[i][other]));
        if (other != best)
            least = fmin(least, degrees[other] > 1.1 * degrees[best] ? tally_score(votes) : 0);
    }
    return least > significant ? least : 0;
}

reference_errors reference_compare(const map_reading *map, const map_reference *reference,
                                   const other_normals *normals, const bool *directx) {
    comparison sums = {.normals = normals, .directx = directx};
    for_each_pair(map, reference, compare_pair, &sums);
    double scale = sums.area > 0 ? 1 / sums.area : 0;
    reference_errors found = {.best_other = NORMALS_SMOOTH,
                              .unmapped_degrees = sums.unmapped * scale,
                              .flips = best_flips(sums.degrees[NORMALS_OWN])};
    for (normal_set set = 0; set < NORMAL_SET_COUNT; set++) {
        found.degrees[set] = sums.degrees[set][best_flips(sums.degrees[set])] * scale;
        if (set != NORMALS_OWN && found.degrees[set] < found.degrees[found.best_other])
            found.best_other = set;
    }
    found.changed_share =
        sums.improved_area[found.best_other][best_flips(sums.degrees[found.best_other])] * scale;
    found.score = score_against_others(&sums, found.flips);
    return found;
}

/* ---- What is left once the flips are right ---- */

typedef struct residual {
    const map_reading *map;
    chart_flips flips;
    double count, area, degrees, flat_area, backward_area;
    struct {
        vector error;
        double area, wrong_area;
    } patches[PATCH_COUNT];
} residual;

/* Each baker turns its rays in its own way near the border of an island, so they all differ there.
 */
static bool is_near_border(const atlas *layout, const facet *owner, int x, int y) {
    int reach = 2 + layout->width / 160;
    for (int side = 0; side < 4; side++) {
        int step = side < 2 ? reach : -reach;
        const facet *other = atlas_owner(layout, x + side % 2 * step, y + (1 - side % 2) * step);
        if (!other || other->island != owner->island)
            return true;
    }
    return false;
}

static void examine_pair(void *user, const texel_pair *pair, int x, int y) {
    const double cos_half_a_degree = 0.99997, tilted_degrees = 8;
    residual *sums = user;
    const atlas *layout = sums->map->layout;
    vector mapped = reference_mapped_normal(sums->map, pair, sums->flips);
    double area = texel_surface_area(layout, x, y), degrees = degrees_between(mapped, pair->truth);
    int patch = patch_at(layout, x, y);
    sums->patches[patch].area += area;
    sums->degrees += degrees;
    sums->area += area;
    sums->count++;
    if (degrees > VISIBLE_DEGREES && is_near_border(layout, pair->owner, x, y))
        return;
    sums->patches[patch].error =
        vector_add(sums->patches[patch].error, vector_minus(mapped, pair->truth), area);
    sums->patches[patch].wrong_area += degrees > VISIBLE_DEGREES ? area : 0;
    if (sums->map->kind != KIND_TANGENT || degrees <= tilted_degrees)
        return;
    sums->backward_area += pair->stored.z < 0 && degrees > 90 ? area : 0;
    /* Detail that another baker has only shifted leaves as much flat in the reference as in the
     * map. */
    vector normal = vector_unit(weights_blend(pair->weights, pair->owner->normals));
    sums->flat_area += area * ((pair->stored.z > cos_half_a_degree) -
                               (vector_dot(normal, pair->truth) > cos_half_a_degree));
}

reference_fit reference_examine(const map_reading *map, const map_reference *reference,
                                chart_flips flips) {
    const double leaning_degrees = 4;
    residual sums = {.map = map, .flips = flips};
    for_each_pair(map, reference, examine_pair, &sums);
    if (sums.area == 0)
        return (reference_fit){0};
    double leaning = 0;
    for (size_t i = 0; i < PATCH_COUNT; i++)
        if (degrees_of(sums.patches[i].error) > leaning_degrees * sums.patches[i].area)
            leaning += sums.patches[i].wrong_area;
    return (reference_fit){sums.degrees / sums.count,
                           (fmax(sums.flat_area, 0) + sums.backward_area) / sums.area,
                           leaning / sums.area};
}
