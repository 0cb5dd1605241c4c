#include "normalmap/edges.h"

#include "normalmap/area.h"
#include "normalmap/sample.h"
#include "normalmap/tally.h"

enum { MAX_PROBES = 3072, MIN_SPACING_TEXELS = 4 };

/* So that no bilinear sample takes in the other side of the edge. */
static const double MIN_STEP_TEXELS = 1.5;
/* In a large facet the step is this share of the facet's height over the edge. */
static const double STEP_SHARE = 0.04;

/* One of the two facets of an edge, seen from that edge. */
typedef struct edge_facet {
    facet_frames frames;
    int start, end;   /* its corners at the edge's ends */
    double inward[3]; /* how the barycentric weights change for a unit of length from the edge */
    double height;    /* of the facet over the edge, in the mesh's units */
    double texel;     /* the width of a texel, in those units */
} edge_facet;

static void describe_facet(const other_normals *normals, const shared_edge *edge, int side,
                           edge_facet *made) {
    const facet *triangle = &normals->layout->facets[edge->facets[side]];
    int start = made->start = edge->ends[side][0], end = made->end = edge->ends[side][1];
    int apex = 3 - start - end;
    const float(*at)[3] = triangle->positions, (*uv)[2] = triangle->corners;
    vector along = vector_between(at[start], at[end]), up = vector_between(at[start], at[apex]);
    double foot = vector_dot(up, along) / vector_dot(along, along);
    up = vector_add(up, along, -foot);
    made->height = sqrt(vector_dot(up, up));
    made->texel = made->height * hypotf(uv[end][0] - uv[start][0], uv[end][1] - uv[start][1]) /
                  fabs(facet_double_area(triangle));
    made->inward[start] = (foot - 1) / made->height;
    made->inward[end] = -foot / made->height;
    made->inward[apex] = 1 / made->height;
    facet_frames_make(normals, triangle, &made->frames);
}

/* Returns false if the point lies outside the facet, or the map is blank there. */
static bool sample_normals(const map_reading *map, const edge_facet *side, double along,
                           double distance, vector normals[NORMAL_SET_COUNT][FLIP_COUNT]) {
    double weights[3];
    for (int i = 0; i < 3; i++) {
        double on_edge = i == side->start ? 1 - along : i == side->end ? along : 0;
        weights[i] = on_edge + side->inward[i] * distance;
        if (!(weights[i] > 0))
            return false;
    }
    vector stored = reading_sample(map, side->frames.triangle, weights);
    for (normal_set set = 0; set < NORMAL_SET_COUNT; set++) {
        frame axes = facet_frames_at(&side->frames, set, weights);
        normals_for_flips(&axes, stored, normals[set]);
    }
    return !vector_is_zero(stored);
}

static bool read_side(const map_reading *map, const edge_facet *side, double along, double step,
                      edge_side read[NORMAL_SET_COUNT][FLIP_COUNT]) {
    /* The normal at the edge is extrapolated from as near as possible. The slope is taken over a
     * step that is long enough to show it. */
    const double near = MIN_STEP_TEXELS * side->texel;
    const double distances[] = {near, 2 * near, step, 2 * step};
    vector normals[COUNT_OF(distances)][NORMAL_SET_COUNT][FLIP_COUNT];
    for (size_t i = COUNT_OF(distances); i-- > 0;) {
        if (i < 2 && step < 1.001 * near)
            memcpy(normals[i], normals[i + 2], sizeof *normals);
        else if (!sample_normals(map, side, along, distances[i], normals[i]))
            return false;
    }
    for (normal_set set = 0; set < NORMAL_SET_COUNT; set++) {
        for (map_flips flips = 0; flips < FLIP_COUNT; flips++) {
            vector at_edge =
                vector_add(vector_scale(normals[0][set][flips], 2), normals[1][set][flips], -1);
            vector_store(vector_unit(at_edge), read[set][flips].at_edge);
            vector_store(vector_add(normals[3][set][flips], normals[2][set][flips], -1),
                         read[set][flips].slope);
        }
    }
    return true;
}

static bool probe_edge(const map_reading *map, const edge_facet sides[2], double along,
                       edge_probe *probe) {
    double step = fmax(MIN_STEP_TEXELS * fmax(sides[0].texel, sides[1].texel),
                       STEP_SHARE * fmin(sides[0].height, sides[1].height));
    for (int side = 0; side < 2; side++) {
        if (!read_side(map, &sides[side], along, step, probe->sides[side]))
            return false;
        probe->charts[side] = sides[side].frames.triangle->chart;
        vector_store(facet_normal(sides[side].frames.triangle), probe->faces[side]);
    }
    const float(*corners)[2] = sides[0].frames.triangle->corners;
    for (int axis = 0; axis < 2; axis++)
        probe->place[axis] = (float)(corners[sides[0].start][axis] * (1 - along) +
                                     corners[sides[0].end][axis] * along);
    return true;
}

edge_probes edges_probe(const map_reading *map, const other_normals *normals) {
    const atlas *layout = map->layout;
    double total = 0, area = atlas_surface_area(layout);
    for (size_t i = 0; i < layout->edges.count; i++)
        total += edge_texels(layout->facets, &layout->edges.items[i]);
    line_sampler sampler = line_sampler_start(fmax(MIN_SPACING_TEXELS, total / MAX_PROBES));
    edge_probes probes = {0};
    for (size_t i = 0; area > 0 && i < layout->edges.count; i++) {
        const shared_edge *edge = &layout->edges.items[i];
        double length = edge_texels(layout->facets, edge), along;
        edge_facet sides[2];
        for (bool first = true; line_sampler_next(&sampler, length, &along); first = false) {
            for (int side = 0; first && side < 2; side++)
                describe_facet(normals, edge, side, &sides[side]);
            edge_probe *probe = ARRAY_PUSH(probes);
            probe->edge = edge;
            probe->share =
                (float)(edge_band_area(layout, edge, area) / area * sampler.spacing / length);
            probes.count -= !probe_edge(map, sides, along, probe);
        }
    }
    return probes;
}

static const edge_side *side_of(const edge_probe *probe, int side, normal_set set,
                                chart_flips flips) {
    return &probe->sides[side][set][flips_of(flips, probe->charts[side])];
}

static vector jump(const edge_probe *probe, normal_set set, chart_flips flips) {
    return vector_between(side_of(probe, 0, set, flips)->at_edge,
                          side_of(probe, 1, set, flips)->at_edge);
}

/* Both slopes lead away from the edge, so on a smooth surface they are opposite. */
static double bend_degrees(const edge_probe *probe, normal_set set, chart_flips flips) {
    const edge_side *first = side_of(probe, 0, set, flips), *second = side_of(probe, 1, set, flips);
    vector sum = vector_add(vector_load(first->slope), vector_load(second->slope), 1);
    vector normal = vector_add(vector_load(first->at_edge), vector_load(second->at_edge), 1);
    return degrees_of(vector_across(sum, vector_unit(normal)));
}

/* The change from one face's normal to the other's. */
static vector crease(const edge_probe *probe) {
    return vector_between(probe->faces[0], probe->faces[1]);
}

/* The probes of one edge see much the same, so a verdict must also hold with one vote an edge. */
typedef struct edge_poll {
    tally probes, edges, current_edge;
    const shared_edge *edge;
} edge_poll;

static void poll_add(edge_poll *votes, const shared_edge *edge, double vote) {
    if (edge != votes->edge) {
        tally_add(&votes->edges, tally_mean(votes->current_edge));
        votes->current_edge = (tally){0};
    }
    votes->edge = edge;
    tally_add(&votes->current_edge, vote);
    tally_add(&votes->probes, vote);
}

static double poll_score(edge_poll votes) {
    poll_add(&votes, NULL, 0);
    double by_edges = tally_score(votes.edges), majority = tally_majority(votes.probes);
    bool is_clear = fabs(tally_score(votes.probes)) > 5 && by_edges * majority > 0 &&
                    fabs(by_edges) > (fabs(majority) > 0.7 ? 2 : 4) && fabs(majority) > 0.25;
    return is_clear ? by_edges : 0;
}

static edge_poll poll_bends(const edge_probes *probes, normal_set set, chart_flips flips) {
    /* Beside a steeper edge lies the high-poly's bevel, whose own bends are far greater. */
    const double max_crease_degrees = 50;
    edge_poll votes = {0};
    for (const edge_probe *probe = probes->items; probe < probes->items + probes->count; probe++)
        if (degrees_of(crease(probe)) < max_crease_degrees &&
            !(set == NORMALS_OWN && probe->edge->hard))
            poll_add(&votes, probe->edge,
                     vote_for_smaller(bend_degrees(probe, set, flips),
                                      bend_degrees(probe, set, flips_inverted(flips))));
    return votes;
}

double edges_bends_score(const edge_probes *probes, normal_set set, chart_flips flips) {
    return poll_score(poll_bends(probes, set, flips));
}

double edges_bends_hint(const edge_probes *probes, chart_flips flips) {
    return tally_score(poll_bends(probes, NORMALS_OWN, flips).edges);
}

double edges_jumps_score(const edge_probes *probes, chart_flips flips) {
    edge_poll votes = {0};
    for (const edge_probe *probe = probes->items; probe < probes->items + probes->count; probe++)
        if (probe->edge->hard)
            poll_add(&votes, probe->edge,
                     vote_for_smaller(degrees_of(jump(probe, NORMALS_OWN, flips)),
                                      degrees_of(jump(probe, NORMALS_OWN, flips_inverted(flips)))));
    return poll_score(votes);
}

double edges_jump_degrees(const edge_probes *probes, normal_set set, chart_flips flips) {
    double sum = 0, shares = 0;
    for (const edge_probe *probe = probes->items; probe < probes->items + probes->count; probe++) {
        sum += probe->share * degrees_of(jump(probe, set, flips));
        shares += probe->share;
    }
    return shares > 0 ? sum / shares : 0;
}

bool edge_was_hard(const edge_probe *probe, chart_flips flips) {
    double crease_degrees = degrees_of(crease(probe));
    vector drawn = jump(probe, NORMALS_OWN, flips);
    /* A bake of a sharp edge jumps too, but in the same direction as the faces do. */
    return !probe->edge->hard && crease_degrees > 5 && vector_dot(drawn, crease(probe)) < 0 &&
           degrees_of(drawn) > 0.4 * crease_degrees &&
           degrees_of(jump(probe, NORMALS_FLAT, flips)) < 0.6 * degrees_of(drawn);
}

double edges_were_hard(const edge_probes *probes, chart_flips flips) {
    const double min_total_degrees = 400;
    double all = 0, were_hard = 0, by_chance = 0;
    for (const edge_probe *probe = probes->items; probe < probes->items + probes->count; probe++) {
        double weight = probe->edge->hard ? 0 : degrees_of(crease(probe));
        all += weight;
        were_hard += weight * edge_was_hard(probe, flips);
        by_chance += weight * edge_was_hard(probe, flips_inverted(flips));
    }
    return were_hard > 4 * by_chance && were_hard > min_total_degrees ? were_hard / all : 0;
}

double edges_were_hard_area(const edge_probes *probes, chart_flips flips) {
    double area = 0;
    for (const edge_probe *probe = probes->items; probe < probes->items + probes->count; probe++)
        area += edge_was_hard(probe, flips) ? probe->share : 0;
    return area;
}

hard_edge_summary edges_summarize_hard(const edge_probes *probes, chart_flips flips) {
    double count = 0, all = 0, open = 0, area = 0;
    for (const edge_probe *probe = probes->items; probe < probes->items + probes->count; probe++) {
        if (!probe->edge->hard)
            continue;
        double degrees = degrees_of(crease(probe));
        bool is_open = degrees_of(jump(probe, NORMALS_OWN, flips)) > 0.75 * degrees;
        count++;
        all += degrees;
        open += is_open ? degrees : 0;
        area += is_open ? probe->share : 0;
    }
    return all > 0 ? (hard_edge_summary){all / count, open / all, area} : (hard_edge_summary){0};
}
