#include "normalmap/reference.h"
#include "normalmap/tally.h"

#include <string.h>

enum {
    SAMPLES_A_SIDE = 192,
    PATCHES_A_SIDE = 32,
    QUAD_SAMPLES = 5,
    PATCH_COUNT = PATCHES_A_SIDE * PATCHES_A_SIDE,
    MOST_DEGREES = 25
};

/* One texel of each. */
typedef struct pair {
    const facet *owner; /* NULL if either has no normal there */
    double weights[3];
    vector stored, truth;
} pair;

static pair pair_at(const map_reading *map, map_reference fresh, int x, int y) {
    x = wrap_around(x, fresh->width);
    y = wrap_around(y, fresh->height);
    pair both = {.owner = atlas_owner(map->layout, x, y),
                 .stored = encoding_direction(map->encoding, map->picture, x, y),
                 .truth = encoding_direction((map_encoding){0}, fresh, x, y)};
    if (vector_is_zero(both.stored) || vector_is_zero(both.truth))
        both.owner = NULL;
    if (both.owner)
        atlas_weights(map->layout, both.owner, x, y, both.weights);
    return both;
}

/* From the truth to the map's normal, or zero. */
static vector error_of(const map_reading *map, const pair *both, chart_flips flips) {
    if (!both->owner)
        return (vector){0};
    if (map->kind == KIND_OBJECT)
        return vector_add(axes_from_channels(map->axes, both->stored), both->truth, -1);
    frame axes = facet_frame(both->owner, both->weights, BASIS_FILE);
    vector stored = flipped(both->stored, flips_of(flips, both->owner->chart));
    return vector_add(frame_to_object(&axes, stored), both->truth, -1);
}

static double exact_degrees(vector error) {
    return 2 * asin(fmin(sqrt(vector_dot(error, error)) / 2, 1)) * 180 / M_PI;
}

double reference_degrees(const map_reading *map, map_reference fresh, chart_flips flips, int x,
                         int y) {
    pair both = pair_at(map, fresh, x, y);
    return exact_degrees(error_of(map, &both, flips));
}

static int stride_for(const atlas *layout) {
    return (int)sqrt((double)layout->covered) / SAMPLES_A_SIDE + 1;
}

static double capped_degrees(vector normal, vector truth) {
    return fmin(degrees_of(vector_add(normal, truth, -1)), MOST_DEGREES);
}

static int patch_at(const image *picture, int x, int y) {
    return y * PATCHES_A_SIDE / picture->height * PATCHES_A_SIDE +
           x * PATCHES_A_SIDE / picture->width;
}

/* Each patch of the map is one witness. */
static double score_against_rivals(float (*patches)[FLIP_COUNT], const double sums[FLIP_COUNT],
                                   map_flips best) {
    double least = INFINITY;
    for (map_flips rival = 0; rival < FLIP_COUNT; rival++) {
        tally votes = {0};
        for (int i = 0; i < PATCH_COUNT; i++)
            tally_add(&votes, advantage(patches[i][best], patches[i][rival]));
        if (rival != best)
            least = fmin(least, sums[rival] > 1.1 * sums[best] ? tally_score(votes) : 0);
    }
    return least > 3.5 ? least : 0;
}

reference_errors reference_compare(const map_reading *map, map_reference fresh,
                                   const bool *directx) {
    double sums[SMOOTHING_COUNT][FLIP_COUNT] = {0}, unmapped = 0, count = 1e-9;
    float patches[PATCH_COUNT][FLIP_COUNT] = {0};
    for (int y = 0, stride = stride_for(map->layout); y < fresh->height; y += stride) {
        for (int x = y / stride % stride; x < fresh->width; x += stride) {
            pair both = pair_at(map, fresh, x, y);
            for (mesh_smoothing normals = 0; both.owner && normals < SMOOTHING_COUNT; normals++) {
                frame axes = facet_resmoothed_frame(both.owner, both.weights, normals);
                for (map_flips all = 0; all < FLIP_COUNT; all++) {
                    map_flips flips = flips_of((chart_flips){all, directx}, both.owner->chart);
                    double degrees = capped_degrees(
                        frame_to_object(&axes, flipped(both.stored, flips)), both.truth);
                    sums[normals][all] += degrees;
                    patches[patch_at(fresh, x, y)][all] +=
                        normals == SMOOTHING_OWN ? (float)degrees : 0;
                }
                if (normals == SMOOTHING_OWN)
                    unmapped += capped_degrees(vector_unit(axes.normal), both.truth);
            }
            count += both.owner != NULL;
        }
    }
    reference_errors found = {.degrees = {INFINITY, INFINITY, INFINITY},
                              .unmapped = unmapped / count};
    for (map_flips all = 0; all < FLIP_COUNT; all++) {
        found.flips =
            sums[SMOOTHING_OWN][all] < sums[SMOOTHING_OWN][found.flips] ? all : found.flips;
        for (mesh_smoothing normals = 0; normals < SMOOTHING_COUNT; normals++)
            found.degrees[normals] = fmin(found.degrees[normals], sums[normals][all] / count);
    }
    found.score = score_against_rivals(patches, sums[SMOOTHING_OWN], found.flips);
    return found;
}

/* The two facets of the quad around an edge, as it is cut and along its other diagonal. Returns
 * false if it is not convex on the map. */
static bool cut_quad(const atlas *layout, const shared_edge *edge, facet cuts[2][2]) {
    for (int side = 0; side < 2; side++)
        cuts[0][side] = cuts[1][side] = layout->facets[edge->facets[side]];
    for (int side = 0; side < 2; side++) {
        const facet *other = &cuts[0][!side];
        facet *recut = &cuts[1][side];
        int to = edge->ends[side][side], from = 3 - edge->ends[!side][0] - edge->ends[!side][1];
        memcpy(recut->positions[to], other->positions[from], sizeof recut->positions[to]);
        memcpy(recut->normals[to], other->normals[from], sizeof recut->normals[to]);
        memcpy(recut->corners[to], other->corners[from], sizeof recut->corners[to]);
        memcpy(recut->tangents[TANGENTS_AUTO][to], other->tangents[TANGENTS_AUTO][from],
               sizeof(float[4]));
        if (facet_double_area(recut) * facet_double_area(other) <= 0)
            return false;
    }
    return true;
}

/* The fresh bake's normal where a point lies on one of two facets. */
static vector truth_at(const map_reading *map, map_reference fresh, const facet facets[2],
                       vector point) {
    double best = -INFINITY, place[2] = {0};
    for (const facet *each = facets; each < facets + 2; each++) {
        vector normal = facet_normal(each), corners[3];
        double weights[3], sum = 0;
        for (int i = 0; i < 3; i++)
            corners[i] = vector_add(vector_load(each->positions[i]), point, -1);
        for (int i = 0; i < 3; i++)
            sum += weights[i] =
                vector_dot(vector_cross(corners[(i + 1) % 3], corners[(i + 2) % 3]), normal);
        double depth = fmin(weights[0], fmin(weights[1], weights[2])) / sum;
        for (int axis = 0; depth > best && depth > -1 && axis < 2; axis++)
            place[axis] =
                (weights[0] * each->corners[0][axis] + weights[1] * each->corners[1][axis] +
                 weights[2] * each->corners[2][axis]) /
                sum;
        best = fmax(best, depth);
    }
    return pair_at(map, fresh, (int)floor(place[0]), (int)floor(place[1])).truth;
}

/* The mean error over a quad if the map was baked for `baked`, and the fresh bake for `own`. */
static double quad_degrees(const map_reading *map, map_reference fresh, map_flips flips,
                           const facet baked[2], const facet own[2]) {
    double sum = 0, count = 1e-9;
    for (int i = 0; i < 2 * QUAD_SAMPLES * QUAD_SAMPLES; i++) {
        const facet *triangle = &own[i % 2];
        int row = i / 2 / QUAD_SAMPLES, column = i / 2 % QUAD_SAMPLES;
        double weights[3] = {(row + 1 / 3.0) / QUAD_SAMPLES, (column + 1 / 3.0) / QUAD_SAMPLES};
        weights[2] = 1 - weights[0] - weights[1];
        if (weights[2] < 0)
            continue;
        /* At a texel's centre, as the bake was. */
        double place[2] = {0};
        for (int corner = 0; corner < 3; corner++)
            for (int axis = 0; axis < 2; axis++)
                place[axis] += weights[corner] * triangle->corners[corner][axis];
        pair both = pair_at(map, fresh, (int)floor(place[0]), (int)floor(place[1]));
        for (int side = 0; side < 2; side++) {
            triangle = &baked[side];
            facet_weights(triangle, floor(place[0]) + 0.5, floor(place[1]) + 0.5, weights);
            if (weights[0] >= 0 && weights[1] >= 0 && weights[2] >= 0)
                break;
        }
        vector truth = truth_at(map, fresh, own, weights_blend(weights, triangle->positions));
        if (!both.owner || vector_is_zero(truth))
            continue;
        frame axes = facet_frame(triangle, weights, BASIS_FILE);
        sum += capped_degrees(frame_to_object(&axes, flipped(both.stored, flips)), truth);
        count++;
    }
    return sum / count;
}

static double recut_share(const map_reading *map, map_reference fresh, chart_flips flips) {
    const atlas *layout = map->layout;
    double recut = 0, all = 0;
    for (size_t i = 0; i < layout->facet_count; i++)
        all += fabs(facet_double_area(&layout->facets[i]));
    for (size_t i = 0; i < layout->edges.count; i++) {
        const shared_edge *edge = &layout->edges.items[i];
        facet cuts[2][2];
        if (edge->cut || edge->hard || !cut_quad(layout, edge, cuts))
            continue;
        map_flips own = flips_of(flips, cuts[0][0].chart);
        double degrees = quad_degrees(map, fresh, own, cuts[0], cuts[0]);
        if (degrees > 0.5 && quad_degrees(map, fresh, own, cuts[1], cuts[0]) < 0.6 * degrees)
            recut += fabs(facet_double_area(&cuts[0][0])) + fabs(facet_double_area(&cuts[0][1]));
    }
    return recut / all;
}

reference_fit reference_examine(const map_reading *map, map_reference fresh, chart_flips flips) {
    reference_fit fit = {.recut = map->kind == KIND_TANGENT ? recut_share(map, fresh, flips) : 0};
    struct {
        vector error;
        double count;
    } patches[PATCH_COUNT] = {0};
    double count = 1e-9;
    for (int y = 0, stride = stride_for(map->layout); y < fresh->height; y += stride) {
        for (int x = y / stride % stride; x < fresh->width; x += stride) {
            pair both = pair_at(map, fresh, x, y);
            if (!both.owner)
                continue;
            vector error = error_of(map, &both, flips);
            int patch = patch_at(fresh, x, y);
            patches[patch].error = vector_add(patches[patch].error, error, 1);
            patches[patch].count++;
            fit.mean_degrees += exact_degrees(error);
            fit.flat +=
                map->kind == KIND_TANGENT && both.stored.z > 0.99997 && degrees_of(error) > 8;
            count++;
        }
    }
    for (size_t i = 0; i < COUNT_OF(patches); i++)
        fit.astray += degrees_of(patches[i].error) > 4 * patches[i].count ? patches[i].count : 0;
    return (reference_fit){fit.mean_degrees / count, fit.recut, fit.flat / count,
                           fit.astray / count};
}
