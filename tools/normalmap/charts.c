/* Curl and faces speak for each chart alone, and seams say which neighbours go together. */
#include "normalmap/charts.h"

#include "normalmap/tally.h"

enum { SCALES_HEARD = 2, MOST_ROUNDS = 8 };

typedef struct chart_evidence {
    curl_poll curl;
    tally faces; /* for OpenGL */
    tally seams; /* for keeping its green as it stands, with the other charts as they stand */
    int says;    /* by curl or faces: 1 for OpenGL, -1 for DirectX, or 0 */
} chart_evidence;

static void hear_curl(const atlas *layout, const curl_votes *votes, chart_evidence *charts) {
    for (int level = 0; level < SCALES_HEARD; level++) {
        const curl_scale *scale = &votes->scales[level];
        int side = CURL_TILE << level;
        for (int i = 0; i < scale->width * scale->height; i++) {
            const facet *owner = atlas_owner(layout, i % scale->width * side + side / 2,
                                             i / scale->width * side + side / 2);
            if (owner && scale->tiles[i].energy > 0)
                curl_poll_add(&charts[owner->chart].curl, &scale->tiles[i]);
        }
    }
    for (chart_evidence *chart = charts; chart < charts + layout->chart_count; chart++)
        if (fabs(tally_score(chart->curl.votes)) > 4 &&
            fabs(tally_majority(chart->curl.votes)) > 0.6 &&
            fabs(curl_poll_strength(&chart->curl)) > 0.03)
            chart->says = chart->curl.votes.sum > 0 ? 1 : -1;
}

static void hear_faces(const face_probes *faces, uint32_t count, chart_evidence *charts) {
    for (const face_probe *probe = faces->items; probe < faces->items + faces->count; probe++) {
        const float *degrees = probe->mean_degrees[SMOOTHING_OWN];
        tally_add(&charts[probe->chart].faces,
                  advantage(fminf(degrees[FLIP_NONE], degrees[FLIP_BOTH]),
                            fminf(degrees[FLIP_GREEN], degrees[FLIP_RED])));
    }
    for (chart_evidence *chart = charts; chart < charts + count; chart++) {
        double mean = tally_mean(chart->faces);
        if (!chart->says && chart->faces.count >= 2 && fabs(mean) > 0.5)
            chart->says = mean > 0 ? 1 : -1;
    }
}

static double seam_cost(const seam_probe *probe, chart_flips flips) {
    return seam_gap_degrees(probe, flips) + 0.25 * seam_degrees(probe, BASIS_FILE, flips);
}

static void hear_seams(const seam_probes *seams, uint32_t count, bool *directx,
                       chart_evidence *charts) {
    for (uint32_t i = 0; i < count; i++)
        charts[i].seams = (tally){0};
    chart_flips flips = {FLIP_NONE, directx};
    for (const seam_probe *probe = seams->items; probe < seams->items + seams->count; probe++) {
        double kept = seam_cost(probe, flips);
        for (int side = 0; !probe->sharp && side < 2; side++) {
            directx[probe->charts[side]] ^= true;
            tally_add(&charts[probe->charts[side]].seams, advantage(kept, seam_cost(probe, flips)));
            directx[probe->charts[side]] ^= true;
        }
    }
}

/* Iterated conditional modes, over the charts that have said nothing clear. */
static void settle(const seam_probes *seams, uint32_t count, bool *directx,
                   chart_evidence *charts) {
    for (int round = 0; round < MOST_ROUNDS; round++) {
        hear_seams(seams, count, directx, charts);
        /* Neighbours that turned together would turn back together, so they take turns. */
        for (uint32_t i = 0; i < count; i++) {
            double keep = tally_score(charts[i].seams) +
                          tally_score(charts[i].curl.votes) * (directx[i] ? -1 : 1);
            if (!charts[i].says && keep < -1.5 && (i >> round / 2 & 1) == (uint32_t)round % 2)
                directx[i] ^= true;
        }
    }
    hear_seams(seams, count, directx, charts);
}

/* Fine detail of the other green makes whole charts seem to be of it, but their seams know better.
 */
static bool opens_seams(const seam_probes *seams, const bool *directx) {
    const chart_flips ways[] = {{FLIP_NONE, directx}, {FLIP_NONE, NULL}, {FLIP_GREEN, NULL}};
    double costs[COUNT_OF(ways)] = {0};
    for (const seam_probe *probe = seams->items; probe < seams->items + seams->count; probe++)
        for (size_t i = 0; !probe->sharp && i < COUNT_OF(ways); i++)
            costs[i] += seam_cost(probe, ways[i]);
    return costs[0] > 1.1 * fmin(costs[1], costs[2]);
}

bool *charts_mixed_green(const atlas *layout, const curl_votes *votes, const seam_probes *seams,
                         const face_probes *faces) {
    uint32_t count = layout->chart_count;
    chart_evidence *charts = memory_take(count, sizeof *charts);
    bool *directx = memory_take(count, sizeof *directx);
    hear_curl(layout, votes, charts);
    hear_faces(faces, count, charts);
    double all = 0;
    for (uint32_t i = 0; i < count; i++)
        all += charts[i].curl.votes.sum;
    for (uint32_t i = 0; i < count; i++)
        directx[i] = charts[i].says ? charts[i].says < 0 : all < 0;
    settle(seams, count, directx, charts);
    bool clear[2] = {false, false};
    for (uint32_t i = 0; i < count; i++) {
        /* A chart counts if one witness is sure and the other does not object. */
        double curl = tally_score(charts[i].curl.votes) * (directx[i] ? -1 : 1);
        double closes = tally_score(charts[i].seams);
        clear[directx[i]] |= charts[i].says
                                 ? closes > -2
                                 : closes > 4 && tally_mean(charts[i].seams) > 0.4 && curl > 1;
    }
    free(charts);
    if (clear[0] && clear[1] && !opens_seams(seams, directx))
        return directx;
    free(directx);
    return NULL;
}
