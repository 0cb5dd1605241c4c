#include "normalmap/creases.h"

enum { PROBE_COUNT = 4096, LEAST_SPACING = 4 };

static const double LEAST_STEP = 1.5;  /* texels, so that no sample takes in the other side */
static const double STEP_SHARE = 0.04; /* of the facet's height over the edge, if that is more */

/* How a facet falls away from one of its edges. */
typedef struct descent {
    const facet *triangle;
    int start, end;
    double inward[3];     /* the change of the weights for a unit of length across the edge */
    double height, texel; /* of the facet over the edge, and of a texel, in those units */
} descent;

static double texels_between(const facet *triangle, int start, int end) {
    const float(*at)[2] = triangle->corners;
    return hypotf(at[end][0] - at[start][0], at[end][1] - at[start][1]);
}

static descent descend(const atlas *layout, const shared_edge *edge, int side) {
    descent way = {.triangle = &layout->facets[edge->facets[side]],
                   .start = edge->ends[side][0],
                   .end = edge->ends[side][1]};
    int apex = 3 - way.start - way.end;
    const float(*at)[3] = way.triangle->positions;
    vector along = vector_between(at[way.start], at[way.end]),
           up = vector_between(at[way.start], at[apex]);
    double foot = vector_dot(up, along) / vector_dot(along, along);
    up = vector_add(up, along, -foot);
    way.height = sqrt(vector_dot(up, up));
    way.texel = way.height * texels_between(way.triangle, way.start, way.end) /
                fabs(facet_double_area(way.triangle));
    way.inward[way.start] = (foot - 1) / way.height;
    way.inward[way.end] = -foot / way.height;
    way.inward[apex] = 1 / way.height;
    return way;
}

static bool read_side(const map_reading *map, const descent *way, double along, double step,
                      crease_side sides[SMOOTHING_COUNT][FLIP_COUNT]) {
    /* The edge's own value is taken from as near as can be, the slope from far enough to be seen.
     */
    const double near = LEAST_STEP * way->texel, distances[] = {near, 2 * near, step, 2 * step};
    vector normals[COUNT_OF(distances)][SMOOTHING_COUNT][FLIP_COUNT];
    for (size_t far = 0; far < COUNT_OF(distances); far++) {
        double weights[3];
        for (int i = 0; i < 3; i++) {
            double on_edge = i == way->start ? 1 - along : i == way->end ? along : 0;
            weights[i] = on_edge + way->inward[i] * distances[far];
            if (!(weights[i] > 0))
                return false;
        }
        vector stored = reading_sample(map, way->triangle, weights);
        if (vector_is_zero(stored))
            return false;
        for (mesh_smoothing smoothing = 0; smoothing < SMOOTHING_COUNT; smoothing++) {
            frame axes = facet_resmoothed_frame(way->triangle, weights, smoothing);
            for (map_flips flips = 0; flips < FLIP_COUNT; flips++)
                normals[far][smoothing][flips] = frame_to_object(&axes, flipped(stored, flips));
        }
    }
    for (mesh_smoothing smoothing = 0; smoothing < SMOOTHING_COUNT; smoothing++) {
        for (map_flips flips = 0; flips < FLIP_COUNT; flips++) {
            crease_side *side = &sides[smoothing][flips];
            vector at_edge = vector_add(vector_scale(normals[0][smoothing][flips], 2),
                                        normals[1][smoothing][flips], -1);
            vector_store(vector_unit(at_edge), side->at_edge);
            vector_store(vector_add(normals[3][smoothing][flips], normals[2][smoothing][flips], -1),
                         side->slope);
        }
    }
    return true;
}

static void probe_edge(const map_reading *map, const shared_edge *edge, double along,
                       crease_probes *probes) {
    descent ways[2] = {descend(map->layout, edge, 0), descend(map->layout, edge, 1)};
    double step = fmax(LEAST_STEP * fmax(ways[0].texel, ways[1].texel),
                       STEP_SHARE * fmin(ways[0].height, ways[1].height));
    crease_probe probe = {.edge = edge};
    for (int side = 0; side < 2; side++) {
        if (!read_side(map, &ways[side], along, step, probe.sides[side]))
            return;
        probe.charts[side] = ways[side].triangle->chart;
        vector_store(facet_normal(ways[side].triangle), probe.faces[side]);
    }
    const float(*corners)[2] = ways[0].triangle->corners;
    for (int axis = 0; axis < 2; axis++)
        probe.place[axis] = (float)(corners[ways[0].start][axis] * (1 - along) +
                                    corners[ways[0].end][axis] * along);
    *ARRAY_PUSH(*probes) = probe;
}

crease_probes creases_probe(const map_reading *map) {
    const atlas *layout = map->layout;
    double total = 0;
    for (size_t i = 0; i < layout->edges.count; i++)
        total += edge_texels(layout->facets, &layout->edges.items[i]);
    double spacing = fmax(LEAST_SPACING, total / PROBE_COUNT), ahead = spacing / 2;
    crease_probes probes = {0};
    for (size_t i = 0; i < layout->edges.count; i++) {
        double length = edge_texels(layout->facets, &layout->edges.items[i]);
        while (ahead < length) {
            probe_edge(map, &layout->edges.items[i], ahead / length, &probes);
            ahead += spacing;
        }
        ahead -= length;
    }
    return probes;
}

static const crease_side *side_of(const crease_probe *probe, int side, mesh_smoothing normals,
                                  chart_flips flips) {
    return &probe->sides[side][normals][flips_of(flips, probe->charts[side])];
}

static vector jump(const crease_probe *probe, mesh_smoothing normals, chart_flips flips) {
    return vector_between(side_of(probe, 0, normals, flips)->at_edge,
                          side_of(probe, 1, normals, flips)->at_edge);
}

/* Both slopes lead away from the edge, so on a smooth surface they are opposite. */
static double bend_degrees(const crease_probe *probe, mesh_smoothing normals, chart_flips flips) {
    vector sum = vector_add(vector_load(side_of(probe, 0, normals, flips)->slope),
                            vector_load(side_of(probe, 1, normals, flips)->slope), 1);
    vector mean = vector_add(vector_load(side_of(probe, 0, normals, flips)->at_edge),
                             vector_load(side_of(probe, 1, normals, flips)->at_edge), 1);
    return degrees_of(vector_across(sum, vector_unit(mean)));
}

static double crease_degrees(const crease_probe *probe) {
    return degrees_of(vector_between(probe->faces[0], probe->faces[1]));
}

/* The probes of one edge see much the same, so a verdict must hold by edges too. */
typedef struct poll {
    tally probes, edges, current;
    const shared_edge *edge;
} poll;

static void poll_add(poll *votes, const shared_edge *edge, double vote) {
    if (edge != votes->edge) {
        tally_add(&votes->edges, tally_mean(votes->current));
        votes->current = (tally){0};
    }
    votes->edge = edge;
    tally_add(&votes->current, vote);
    tally_add(&votes->probes, vote);
}

static double poll_score(poll votes) {
    poll_add(&votes, NULL, 0);
    double by_edges = tally_score(votes.edges), majority = tally_majority(votes.probes);
    bool clear = fabs(tally_score(votes.probes)) > 5 && by_edges * majority > 0 &&
                 fabs(by_edges) > (fabs(majority) > 0.7 ? 2 : 4) && fabs(majority) > 0.25;
    return clear ? by_edges : 0;
}

double creases_bends_cancel(const crease_probes *probes, mesh_smoothing normals,
                            chart_flips flips) {
    poll votes = {0};
    for (const crease_probe *probe = probes->items; probe < probes->items + probes->count; probe++)
        /* Beside a sharp edge lies the bevel, whose own bends are far greater. */
        if (crease_degrees(probe) < 50 && !(normals == SMOOTHING_OWN && probe->edge->hard))
            poll_add(&votes, probe->edge,
                     advantage(bend_degrees(probe, normals, flips),
                               bend_degrees(probe, normals, flips_inverted(flips))));
    return poll_score(votes);
}

double creases_jumps_cancel(const crease_probes *probes, chart_flips flips) {
    poll votes = {0};
    for (const crease_probe *probe = probes->items; probe < probes->items + probes->count; probe++)
        if (probe->edge->hard)
            poll_add(&votes, probe->edge,
                     advantage(degrees_of(jump(probe, SMOOTHING_OWN, flips)),
                               degrees_of(jump(probe, SMOOTHING_OWN, flips_inverted(flips)))));
    return poll_score(votes);
}

bool crease_wants_hard(const crease_probe *probe, chart_flips flips) {
    double crease = crease_degrees(probe);
    vector drawn = jump(probe, SMOOTHING_OWN, flips);
    /* A bake of a sharp edge jumps too, but the same way as the faces. */
    return !probe->edge->hard && crease > 5 &&
           vector_dot(drawn, vector_between(probe->faces[0], probe->faces[1])) < 0 &&
           degrees_of(drawn) > 0.4 * crease &&
           degrees_of(jump(probe, SMOOTHING_HARD, flips)) < 0.6 * degrees_of(drawn);
}

double creases_want_hard(const crease_probes *probes, chart_flips flips) {
    double creased = 0, wanting = 0, by_chance = 0;
    for (const crease_probe *probe = probes->items; probe < probes->items + probes->count;
         probe++) {
        double weight = probe->edge->hard ? 0 : crease_degrees(probe);
        creased += weight;
        wanting += weight * crease_wants_hard(probe, flips);
        by_chance += weight * crease_wants_hard(probe, flips_inverted(flips));
    }
    return wanting > 4 * by_chance && wanting > 500 ? wanting / creased : 0;
}

crease_summary creases_summarize(const crease_probes *probes, chart_flips flips) {
    double count = 1e-9, hard = 1e-9, open = 0;
    for (const crease_probe *probe = probes->items; probe < probes->items + probes->count;
         probe++) {
        double weight = probe->edge->hard ? crease_degrees(probe) : 0;
        count += probe->edge->hard;
        hard += weight;
        open += weight * (degrees_of(jump(probe, SMOOTHING_OWN, flips)) > 0.75 * weight);
    }
    return (crease_summary){hard / count, open / hard};
}
