#include "normalmap/faces.h"

#include "normalmap/area.h"
#include "normalmap/tally.h"

/* A facet is sampled on a triangular grid of ROWS rows. */
enum { MAX_PROBES = 1024, ROWS = 5, SAMPLE_COUNT = ROWS * (ROWS + 1) / 2, MIN_TEXELS = 16 };

static const double VISIBLE_DEGREES = 5;
/* No face counts for more, so that a few deep details do not decide a mean. */
static const double MAX_DEGREES = 30;

/* Returns false if a sample is blank. */
static bool probe_facet(const map_reading *map, const facet_frames *frames, face_probe *probe) {
    const facet *triangle = frames->triangle;
    vector face = facet_normal(triangle), sums[NORMAL_SET_COUNT][FLIP_COUNT] = {0};
    for (int i = 0; i < ROWS * ROWS; i++) {
        int row = i / ROWS, column = i % ROWS;
        double weights[3] = {(row + 1 / 3.0) / ROWS, (column + 1 / 3.0) / ROWS};
        weights[2] = 1 - weights[0] - weights[1];
        if (weights[2] < 0)
            continue;
        vector stored = reading_sample(map, triangle, weights);
        if (vector_is_zero(stored))
            return false;
        for (normal_set set = 0; set < NORMAL_SET_COUNT; set++) {
            frame axes = facet_frames_at(frames, set, weights);
            vector normals[FLIP_COUNT];
            normals_for_flips(&axes, stored, normals);
            for (map_flips flips = 0; flips < FLIP_COUNT; flips++) {
                sums[set][flips] = vector_add(sums[set][flips], normals[flips], 1);
                probe->mean_degrees[set][flips] +=
                    (float)(degrees_of(vector_add(normals[flips], face, -1)) / SAMPLE_COUNT);
            }
        }
    }
    for (normal_set set = 0; set < NORMAL_SET_COUNT; set++) {
        for (map_flips flips = 0; flips < FLIP_COUNT; flips++)
            probe->net_degrees[set][flips] =
                (float)degrees_of(vector_add(vector_unit(sums[set][flips]), face, -1));
        for (int corner = 0; set != NORMALS_OWN && corner < 3; corner++)
            probe->change_degrees[set] =
                fmaxf(probe->change_degrees[set],
                      (float)degrees_of(
                          vector_between(triangle->normals[corner], frames->normals[set][corner])));
    }
    return true;
}

face_probes faces_probe(const map_reading *map, const other_normals *normals) {
    face_probes probes = {0};
    const atlas *layout = map->layout;
    /* Probes are spread evenly over the surface, so a large facet can stand for several. */
    double total = atlas_surface_area(layout), passed = 0.5;
    for (size_t i = 0; total > 0 && i < layout->facet_count; i++) {
        const facet *triangle = &layout->facets[i];
        passed += facet_surface_area(triangle) / total * MAX_PROBES;
        double count = floor(passed);
        passed -= count;
        if (count == 0 || fabs(facet_double_area(triangle)) <= 2 * MIN_TEXELS)
            continue;
        facet_frames frames;
        facet_frames_make(normals, triangle, &frames);
        face_probe probe = {.chart = triangle->chart, .share = (float)(count / MAX_PROBES)};
        if (probe_facet(map, &frames, &probe))
            *ARRAY_PUSH(probes) = probe;
    }
    return probes;
}

/* A surface that is rounder than the mesh's normals votes the other way, but never this strongly.
 */
static bool is_overwhelming(tally votes) {
    return fabs(tally_score(votes)) > 2.8 && fabs(tally_mean(votes)) > 0.3;
}

typedef struct face_poll {
    tally on_average, at_each_point;
} face_poll;

static face_poll poll_faces(const face_probes *probes, normal_set set, chart_flips flips) {
    const float rounding_degrees = 0.2f;
    face_poll votes = {0};
    for (const face_probe *probe = probes->items; probe < probes->items + probes->count; probe++) {
        map_flips own = flips_of(flips, probe->chart), inverse = own ^ FLIP_BOTH;
        const float *nets = probe->net_degrees[set], *means = probe->mean_degrees[set];
        if (fabsf(means[own] - means[inverse]) < rounding_degrees)
            continue;
        tally_add(&votes.on_average, vote_for_smaller(nets[own], nets[inverse]));
        tally_add(&votes.at_each_point, vote_for_smaller(means[own], means[inverse]));
    }
    return votes;
}

double faces_restored_score(const face_probes *probes, normal_set set, chart_flips flips) {
    face_poll votes = poll_faces(probes, set, flips);
    /* Either a few faces are nearly restored at each point, or many are restored on average. */
    if (is_overwhelming(votes.at_each_point))
        return tally_score(votes.at_each_point);
    double score = tally_score(votes.on_average);
    return fabs(score) > 4 && fabs(tally_mean(votes.on_average)) > 0.1 ? score : 0;
}

double faces_restored_hint(const face_probes *probes, chart_flips flips) {
    return tally_score(poll_faces(probes, NORMALS_OWN, flips).on_average);
}

bool faces_prefer_smooth(const face_probes *probes, chart_flips flips) {
    tally votes = {0};
    for (const face_probe *probe = probes->items; probe < probes->items + probes->count; probe++) {
        map_flips own = flips_of(flips, probe->chart);
        if (probe->change_degrees[NORMALS_SMOOTH] > VISIBLE_DEGREES)
            tally_add(&votes, vote_for_smaller(probe->mean_degrees[NORMALS_SMOOTH][own],
                                               probe->mean_degrees[NORMALS_OWN][own]));
    }
    return votes.sum > 0 && is_overwhelming(votes);
}

double faces_error_degrees(const face_probes *probes, normal_set set, chart_flips flips) {
    double sum = 0, shares = 0;
    for (const face_probe *probe = probes->items; probe < probes->items + probes->count; probe++) {
        sum += probe->share *
               fmin(probe->net_degrees[set][flips_of(flips, probe->chart)], MAX_DEGREES);
        shares += probe->share;
    }
    return shares > 0 ? sum / shares : 0;
}

double faces_changed_share(const face_probes *probes, normal_set set) {
    double share = 0;
    for (const face_probe *probe = probes->items; probe < probes->items + probes->count; probe++)
        share += probe->change_degrees[set] > VISIBLE_DEGREES ? probe->share : 0;
    return share;
}
