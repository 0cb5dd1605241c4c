#include "normalmap/seams.h"

#include "base/median.h"
#include "normalmap/area.h"
#include "normalmap/sample.h"
#include "normalmap/tally.h"

/* A probe reads the texels within this radius, on each side of its seam. */
enum { REACH = 3, MAX_TAPS = 4 * REACH * REACH };
enum { MAX_PROBES = 2048, MIN_SPACING_TEXELS = 4 };

/* A seam is open where its sides differ by this much more than the relief there explains. */
static const double OPEN_DEGREES = 7;

typedef struct tap {
    int x, y;
    vector direction, offset; /* the offset is (1, right, down) from the point on the seam */
    double weight;
} tap;

/* Lists the texels of one island around a point on its border, and returns their number. */
static int find_taps(const map_reading *map, uint32_t island, const float place[2], tap *taps) {
    int count = 0, left = (int)roundf(place[0]) - REACH, top = (int)roundf(place[1]) - REACH;
    for (int i = 0; i < MAX_TAPS; i++) {
        int x = left + i % (2 * REACH), y = top + i / (2 * REACH);
        vector offset = {1, x + 0.5 - place[0], y + 0.5 - place[1]};
        double nearness = 1 - hypot(offset.y, offset.z) / REACH;
        const facet *owner = nearness > 0 ? atlas_owner(map->layout, x, y) : NULL;
        if (!owner || owner->island != island)
            continue;
        x = wrap_around(x, map->layout->width);
        y = wrap_around(y, map->layout->height);
        vector direction = encoding_direction(map->encoding, map->picture, x, y);
        if (!vector_is_zero(direction))
            taps[count++] = (tap){x, y, direction, offset, nearness * nearness};
    }
    return count;
}

/* No texel's centre lies on the seam, and the relief in between would count as error. These weights
 * fit a plane to the taps by least squares, and give its value on the seam. */
static void weigh_for_extrapolation(tap *taps, int count) {
    const double stiffness = 0.01; /* regularises islands too thin to show a slope */
    vector rows[3] = {{0}, {0, stiffness, 0}, {0, 0, stiffness}};
    for (int i = 0; i < count; i++) {
        rows[0] = vector_add(rows[0], taps[i].offset, taps[i].weight);
        rows[1] = vector_add(rows[1], taps[i].offset, taps[i].weight * taps[i].offset.y);
        rows[2] = vector_add(rows[2], taps[i].offset, taps[i].weight * taps[i].offset.z);
    }
    /* The first row of the inverse, times a positive factor. */
    vector first_of_inverse = vector_cross(rows[1], rows[2]);
    for (int i = 0; i < count; i++)
        taps[i].weight *= vector_dot(first_of_inverse, taps[i].offset);
}

static bool read_side(const map_reading *map, const facet *triangle, int side, seam_probe *probe) {
    tap taps[MAX_TAPS];
    int count = find_taps(map, triangle->island, probe->places[side], taps);
    vector mean = {0}, extrapolated = {0};
    for (int i = 0; i < count; i++)
        mean = vector_add(mean, taps[i].direction, taps[i].weight);
    weigh_for_extrapolation(taps, count);
    vector sums[BASIS_COUNT][FLIP_COUNT] = {0};
    for (const tap *each = taps; each < taps + count; each++) {
        const facet *owner = atlas_owner(map->layout, each->x, each->y);
        extrapolated = vector_add(extrapolated, each->direction, each->weight);
        double weights[3];
        atlas_weights(map->layout, owner, each->x, each->y, weights);
        for (map_basis basis = 0; basis < BASIS_COUNT; basis++) {
            frame axes = facet_frame(owner, weights, basis);
            vector normals[FLIP_COUNT];
            normals_for_flips(&axes, each->direction, normals);
            for (map_flips flips = 0; flips < FLIP_COUNT; flips++) {
                if (map->kind == KIND_OBJECT)
                    normals[flips] = axes_from_channels(map->axes, each->direction);
                sums[basis][flips] = vector_add(sums[basis][flips], normals[flips], each->weight);
            }
        }
    }
    for (map_basis basis = 0; basis < BASIS_COUNT; basis++)
        for (map_flips flips = 0; flips < FLIP_COUNT; flips++)
            vector_store(vector_unit(sums[basis][flips]), probe->normals[side][basis][flips]);
    probe->blur_degrees += (float)degrees_between(mean, extrapolated);
    return count >= 4;
}

static bool probe_seam(const map_reading *map, const shared_edge *edge, double along,
                       seam_probe *probe) {
    vector own[2];
    for (int side = 0; side < 2; side++) {
        const facet *triangle = &map->layout->facets[edge->facets[side]];
        int start = edge->ends[side][0], end = edge->ends[side][1];
        for (int axis = 0; axis < 2; axis++)
            probe->places[side][axis] = (float)(triangle->corners[start][axis] * (1 - along) +
                                                triangle->corners[end][axis] * along);
        own[side] = vector_add(vector_scale(vector_load(triangle->normals[start]), 1 - along),
                               vector_load(triangle->normals[end]), along);
        probe->charts[side] = triangle->chart;
        vector_store(facet_normal(triangle), probe->faces[side]);
        if (!read_side(map, triangle, side, probe))
            return false;
    }
    probe->cut = edge->cut;
    probe->crease_degrees = edge->hard ? (float)degrees_between(own[0], own[1]) : 0;
    return true;
}

static vector side_normal(const seam_probe *probe, int side, map_basis basis, chart_flips flips) {
    return vector_load(probe->normals[side][basis][flips_of(flips, probe->charts[side])]);
}

double seam_degrees(const seam_probe *probe, map_basis basis, chart_flips flips) {
    return degrees_between(side_normal(probe, 0, basis, flips),
                           side_normal(probe, 1, basis, flips));
}

/* A bevel that is too narrow for the map makes the sides differ by any part of the angle between
 * their faces. This is the rest of the difference. A negative `least_part` also excuses a bevel
 * that overshoots. */
static double gap_between(const seam_probe *probe, vector first, vector second, double least_part) {
    vector jump = vector_add(second, first, -1),
           crease = vector_between(probe->faces[0], probe->faces[1]);
    double share = vector_dot(jump, crease) / (vector_dot(crease, crease) + 1e-12);
    return degrees_of(vector_add(jump, crease, -fmin(fmax(share, least_part), 1)));
}

double seam_gap_degrees(const seam_probe *probe, chart_flips flips) {
    return gap_between(probe, side_normal(probe, 0, BASIS_FILE, flips),
                       side_normal(probe, 1, BASIS_FILE, flips), 0);
}

/* The normals across a hard edge need to agree only if the high-poly is rounded there. That is
 * taken to be so if they agree at most of the hard edges. */
static void mark_sharp(seam_probes *probes) {
    size_t hard = 0, rounded = 0;
    for (seam_probe *probe = probes->items; probe < probes->items + probes->count; probe++) {
        double least = INFINITY;
        for (int both = 0; both < FLIP_COUNT * 2; both++)
            least = fmin(
                least,
                degrees_between(vector_load(probe->normals[0][BASIS_FILE][both / 2]),
                                vector_load(probe->normals[1][BASIS_FILE][both / 2 ^ both % 2])));
        hard += probe->crease_degrees > 0;
        rounded += least < probe->crease_degrees / 2;
    }
    for (seam_probe *probe = probes->items; probe < probes->items + probes->count; probe++)
        probe->sharp = probe->crease_degrees > 0 && rounded * 4 <= hard * 3;
}

static double seam_texels(const atlas *layout, const shared_edge *edge) {
    return edge->cut || edge->hard ? edge_texels(layout->facets, edge) : 0;
}

seam_probes seams_probe(const map_reading *map) {
    const atlas *layout = map->layout;
    double total = 0, area = atlas_surface_area(layout);
    for (size_t i = 0; i < layout->edges.count; i++)
        total += seam_texels(layout, &layout->edges.items[i]);
    line_sampler sampler = line_sampler_start(fmax(MIN_SPACING_TEXELS, total / MAX_PROBES));
    seam_probes probes = {0};
    for (size_t i = 0; area > 0 && i < layout->edges.count; i++) {
        const shared_edge *edge = &layout->edges.items[i];
        double length = seam_texels(layout, edge), along;
        while (line_sampler_next(&sampler, length, &along)) {
            seam_probe probe = {.share = (float)(edge_band_area(layout, edge, area) / area *
                                                 sampler.spacing / length)};
            if (probe_seam(map, edge, along, &probe))
                *ARRAY_PUSH(probes) = probe;
        }
    }
    mark_sharp(&probes);
    return probes;
}

/* The z-score, or zero unless it is significant and the mean vote is large enough to matter. */
static double clear_score(tally votes, double min_mean) {
    double score = tally_score(votes);
    return fabs(score) > 5 && fabs(tally_mean(votes)) > min_mean ? score : 0;
}

/* A map and its inverse close a smooth seam equally, so each green gets the better of the two. */
static double green_gap_degrees(const seam_probe *probe, map_flips green) {
    return fmin(seam_gap_degrees(probe, (chart_flips){green, NULL}),
                seam_gap_degrees(probe, (chart_flips){green ^ FLIP_BOTH, NULL}));
}

double seams_green_score(const seam_probes *probes) {
    tally votes = {0};
    for (const seam_probe *probe = probes->items; probe < probes->items + probes->count; probe++)
        if (!probe->sharp)
            tally_add(&votes, vote_for_smaller(green_gap_degrees(probe, FLIP_NONE),
                                               green_gap_degrees(probe, FLIP_GREEN)));
    /* Seams that run along the map's V close either way, so a few seams may cast all the votes. */
    return clear_score(votes, fabs(tally_majority(votes)) > 0.5 ? 0.05 : 0.2);
}

/* A baker that has no cage overshoots the bevel beside a hard edge. That marks only a texel or two.
 */
static bool is_open(const seam_probe *probe, chart_flips flips) {
    return gap_between(probe, side_normal(probe, 0, BASIS_FILE, flips),
                       side_normal(probe, 1, BASIS_FILE, flips),
                       probe->crease_degrees > 0 ? -1 : 0) > probe->blur_degrees + OPEN_DEGREES;
}

seam_error seams_error(const seam_probes *probes, map_basis basis, chart_flips flips) {
    double *degrees = memory_take(probes->count, sizeof *degrees), sum = 0, area = 0;
    seam_error found = {0};
    for (const seam_probe *probe = probes->items; probe < probes->items + probes->count; probe++) {
        if (probe->sharp)
            continue;
        area += probe->share;
        if (is_open(probe, flips))
            found.open_area += probe->share;
        sum += degrees[found.count++] = seam_degrees(probe, basis, flips);
    }
    if (found.count) {
        found.mean = sum / (double)found.count;
        found.median = median(degrees, found.count);
        found.open_share = area > 0 ? found.open_area / area : 0;
    }
    free(degrees);
    return found;
}

map_basis seams_best_basis(const seam_probes *probes, chart_flips flips) {
    map_basis best = BASIS_FILE;
    seam_error drawn = seams_error(probes, BASIS_FILE, flips);
    double most_votes = 0;
    for (map_basis basis = BASIS_FILE + 1; basis < BASIS_COUNT; basis++) {
        tally votes = {0};
        for (const seam_probe *probe = probes->items; probe < probes->items + probes->count;
             probe++)
            if (!probe->sharp)
                tally_add(&votes, vote_for_smaller(seam_degrees(probe, basis, flips),
                                                   seam_degrees(probe, BASIS_FILE, flips)));
        seam_error other = seams_error(probes, basis, flips);
        /* Any basis may gain a little by luck, but the right basis closes the seams. So a small
         * gain counts only if it leaves no more error than rounding does. */
        double most_left = other.median < 0.5 ? 0.9 : 0.8;
        bool worthwhile = other.median < 2 &&
                          other.mean < fmin(most_left * drawn.mean, drawn.mean - 0.03) &&
                          other.median < 0.9 * drawn.median;
        if (worthwhile && clear_score(votes, 0.03) > 0 && votes.sum > most_votes) {
            most_votes = votes.sum;
            best = basis;
        }
    }
    return best;
}

double seams_disorder(const seam_probes *probes, chart_flips flips) {
    /* Inverting one side keeps the size of its slope and breaks any agreement. */
    double found = 0, by_chance = 0;
    for (const seam_probe *probe = probes->items; probe < probes->items + probes->count; probe++) {
        if (!probe->cut)
            continue;
        found += seam_gap_degrees(probe, flips);
        /* The extra degree keeps a nearly flat map from seeming disordered. */
        by_chance += 1 + gap_between(probe, side_normal(probe, 0, BASIS_FILE, flips),
                                     side_normal(probe, 1, BASIS_FILE, flips_inverted(flips)), 0);
    }
    return by_chance ? found / by_chance : 0;
}
