#include "normalmap/faces.h"

#include "normalmap/tally.h"

enum { MOST_PROBES = 1024, ROWS = 5, LEAST_TEXELS = 16 };

/* Returns false if a sample is blank. */
static bool probe_facet(const map_reading *map, const facet *triangle, face_probe *probe) {
    vector face = facet_normal(triangle), sums[SMOOTHING_COUNT][FLIP_COUNT] = {0};
    const double count = ROWS * (ROWS + 1) / 2.0;
    for (int i = 0; i < ROWS * ROWS; i++) {
        int row = i / ROWS, column = i % ROWS;
        double weights[3] = {(row + 1 / 3.0) / ROWS, (column + 1 / 3.0) / ROWS};
        weights[2] = 1 - weights[0] - weights[1];
        if (weights[2] < 0)
            continue;
        vector stored = reading_sample(map, triangle, weights);
        if (vector_is_zero(stored))
            return false;
        for (mesh_smoothing normals = 0; normals <= SMOOTHING_SOFT; normals++) {
            frame axes = facet_resmoothed_frame(triangle, weights, normals);
            for (map_flips flips = 0; flips < FLIP_COUNT; flips++) {
                vector normal = frame_to_object(&axes, flipped(stored, flips));
                sums[normals][flips] = vector_add(sums[normals][flips], normal, 1);
                probe->mean_degrees[normals][flips] +=
                    (float)(degrees_of(vector_add(normal, face, -1)) / count);
            }
        }
    }
    for (mesh_smoothing normals = 0; normals <= SMOOTHING_SOFT; normals++)
        for (map_flips flips = 0; flips < FLIP_COUNT; flips++)
            probe->net_degrees[normals][flips] = (float)degrees_between(sums[normals][flips], face);
    for (int i = 0; i < 3; i++)
        probe->resmoothed |=
            degrees_of(vector_between(triangle->normals[i], triangle->smoothed[i])) > 5;
    return true;
}

face_probes faces_probe(const map_reading *map) {
    face_probes probes = {0};
    const atlas *layout = map->layout;
    for (size_t i = 0; i < layout->facet_count; i += layout->facet_count / MOST_PROBES + 1) {
        const facet *triangle = &layout->facets[i];
        face_probe probe = {.chart = triangle->chart};
        if (fabs(facet_double_area(triangle)) > 2 * LEAST_TEXELS &&
            probe_facet(map, triangle, &probe))
            *ARRAY_PUSH(probes) = probe;
    }
    return probes;
}

/* A surface that is rounder than the mesh's normals leans the other way, but never far. */
static bool is_overwhelming(tally votes) {
    return fabs(tally_score(votes)) > 2.8 && fabs(tally_mean(votes)) > 0.3;
}

double faces_restored(const face_probes *probes, mesh_smoothing normals, chart_flips flips) {
    tally net = {0}, each = {0};
    for (const face_probe *probe = probes->items; probe < probes->items + probes->count; probe++) {
        map_flips own = flips_of(flips, probe->chart), inverse = own ^ FLIP_BOTH;
        const float *nets = probe->net_degrees[normals], *means = probe->mean_degrees[normals];
        if (fabsf(means[own] - means[inverse]) < 0.2f)
            continue;
        tally_add(&net, advantage(nets[own], nets[inverse]));
        tally_add(&each, advantage(means[own], means[inverse]));
    }
    /* A few faces must be nearly restored at each point, or else many on average. */
    if (is_overwhelming(each))
        return tally_score(each);
    return fabs(tally_score(net)) > 4 && fabs(tally_mean(net)) > 0.1 ? tally_score(net) : 0;
}

bool faces_prefer_smooth(const face_probes *probes, chart_flips flips) {
    tally votes = {0};
    for (const face_probe *probe = probes->items; probe < probes->items + probes->count; probe++) {
        map_flips own = flips_of(flips, probe->chart);
        if (probe->resmoothed)
            tally_add(&votes, advantage(probe->mean_degrees[SMOOTHING_SOFT][own],
                                        probe->mean_degrees[SMOOTHING_OWN][own]));
    }
    return votes.sum > 0 && is_overwhelming(votes);
}
