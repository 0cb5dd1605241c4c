#include "normalmap/seams.h"

#include "base/median.h"
#include "normalmap/tally.h"

enum { REACH = 3, MOST_TAPS = 4 * REACH * REACH, MOST_PROBES = 4096, LEAST_SPACING = 4 };

typedef struct tap {
    int x, y;
    vector direction, offset; /* the offset is (1, right, down) from the spot on the seam */
    double weight;
} tap;

/* The texels of one island around a spot on its border. */
static int find_taps(const map_reading *map, uint32_t island, const float place[2], tap *taps) {
    int count = 0, left = (int)roundf(place[0]) - REACH, top = (int)roundf(place[1]) - REACH;
    for (int i = 0; i < MOST_TAPS; i++) {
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

/* No texel's centre lies on the seam, and the relief between would read as error. These weights
 * give the value there of a plane fitted to the taps by least squares. */
static void weigh_for_extrapolation(tap *taps, int count) {
    const double stiffness = 0.01; /* for islands too thin to show a slope */
    vector rows[3] = {{0}, {0, stiffness, 0}, {0, 0, stiffness}};
    for (int i = 0; i < count; i++) {
        rows[0] = vector_add(rows[0], taps[i].offset, taps[i].weight);
        rows[1] = vector_add(rows[1], taps[i].offset, taps[i].weight * taps[i].offset.y);
        rows[2] = vector_add(rows[2], taps[i].offset, taps[i].weight * taps[i].offset.z);
    }
    vector first_of_inverse = vector_cross(rows[1], rows[2]); /* but for a positive factor */
    for (int i = 0; i < count; i++)
        taps[i].weight *= vector_dot(first_of_inverse, taps[i].offset);
}

static bool read_side(const map_reading *map, const facet *triangle, int side, seam_probe *probe) {
    tap taps[MOST_TAPS];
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
            for (map_flips flips = 0; flips < FLIP_COUNT; flips++) {
                vector normal = map->kind == KIND_TANGENT
                                    ? frame_to_object(&axes, flipped(each->direction, flips))
                                    : axes_from_channels(map->axes, each->direction);
                sums[basis][flips] = vector_add(sums[basis][flips], normal, each->weight);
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

static double gap_between(const seam_probe *probe, vector first, vector second) {
    vector jump = vector_add(second, first, -1),
           crease = vector_between(probe->faces[0], probe->faces[1]);
    double share = vector_dot(jump, crease) / (vector_dot(crease, crease) + 1e-12);
    return degrees_of(vector_add(jump, crease, -fmin(fmax(share, 0), 1)));
}

double seam_gap_degrees(const seam_probe *probe, chart_flips flips) {
    return gap_between(probe, side_normal(probe, 0, BASIS_FILE, flips),
                       side_normal(probe, 1, BASIS_FILE, flips));
}

/* A hard edge should be continuous only if the map was baked from a surface that is, and then most
 * of them are. */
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
    const shared_edges *edges = &map->layout->edges;
    seam_probes probes = {0};
    double total = 0;
    for (size_t i = 0; i < edges->count; i++)
        total += seam_texels(map->layout, &edges->items[i]);
    double spacing = fmax(LEAST_SPACING, total / MOST_PROBES), ahead = spacing / 2;
    for (size_t i = 0; i < edges->count; i++) {
        double length = seam_texels(map->layout, &edges->items[i]);
        while (ahead < length) {
            seam_probe probe = {0};
            if (probe_seam(map, &edges->items[i], ahead / length, &probe))
                *ARRAY_PUSH(probes) = probe;
            ahead += spacing;
        }
        ahead -= length;
    }
    mark_sharp(&probes);
    return probes;
}

/* The score, or zero unless it is significant and the advantage is worth having. */
static double clear_score(tally votes, double least_advantage) {
    double score = tally_score(votes);
    return fabs(score) > 5 && fabs(tally_mean(votes)) > least_advantage ? score : 0;
}

/* Bumps and dents close a smooth seam alike, so each hand is given the better of the two. */
static double hand_degrees(const seam_probe *probe, map_flips hand) {
    return fmin(seam_gap_degrees(probe, (chart_flips){hand, NULL}),
                seam_gap_degrees(probe, (chart_flips){hand ^ FLIP_BOTH, NULL}));
}

double seams_green_score(const seam_probes *probes) {
    tally votes = {0};
    for (const seam_probe *probe = probes->items; probe < probes->items + probes->count; probe++)
        if (!probe->sharp)
            tally_add(&votes,
                      advantage(hand_degrees(probe, FLIP_NONE), hand_degrees(probe, FLIP_GREEN)));
    /* Seams that run along the map's V close either way, so a few may have all the say. */
    return clear_score(votes, fabs(tally_majority(votes)) > 0.5 ? 0.05 : 0.2);
}

seam_error seams_error(const seam_probes *probes, map_basis basis, chart_flips flips) {
    double *degrees = memory_take(probes->count, sizeof *degrees), sum = 0, wide = 0;
    size_t count = 0;
    for (const seam_probe *probe = probes->items; probe < probes->items + probes->count; probe++) {
        if (probe->sharp)
            continue;
        wide += seam_gap_degrees(probe, flips) > probe->blur_degrees + 7;
        sum += degrees[count++] = seam_degrees(probe, basis, flips);
    }
    seam_error found = count ? (seam_error){sum / (double)count, median(degrees, count),
                                            wide / (double)count, count}
                             : (seam_error){0};
    free(degrees);
    return found;
}

map_basis seams_best_basis(const seam_probes *probes, chart_flips flips) {
    map_basis best = BASIS_FILE;
    seam_error drawn = seams_error(probes, BASIS_FILE, flips);
    double most = 0;
    for (map_basis basis = BASIS_FILE + 1; basis < BASIS_COUNT; basis++) {
        tally votes = {0};
        for (const seam_probe *probe = probes->items; probe < probes->items + probes->count;
             probe++)
            if (!probe->sharp)
                tally_add(&votes, advantage(seam_degrees(probe, basis, flips),
                                            seam_degrees(probe, BASIS_FILE, flips)));
        seam_error other = seams_error(probes, basis, flips);
        /* Any basis may shave a little off by luck; the right one closes the seams. */
        bool worthwhile = other.median < 2 &&
                          other.mean < fmin(0.9 * drawn.mean, drawn.mean - 0.03) &&
                          other.median < 0.9 * drawn.median;
        if (worthwhile && clear_score(votes, 0.03) > 0 && votes.sum > most) {
            most = votes.sum;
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
        /* With a little doubt, so that a nearly flat map shows nothing. */
        by_chance += 1 + gap_between(probe, side_normal(probe, 0, BASIS_FILE, flips),
                                     side_normal(probe, 1, BASIS_FILE, flips_inverted(flips)));
    }
    return by_chance ? found / by_chance : 0;
}
