/* The curl and the faces give evidence for each chart by itself. The seams show which neighbouring
 * charts have the same green. */
#include "normalmap/charts.h"

#include "normalmap/tally.h"

enum { SCALES_POLLED = 2, MAX_ROUNDS = 8 };

typedef struct chart_evidence {
    curl_poll curl;
    tally faces;   /* positive for OpenGL */
    tally seams;   /* positive for keeping its current green, given that of the other charts */
    int own_green; /* 1 if the curl or the faces show OpenGL, -1 if DirectX, or else 0 */
} chart_evidence;

static void poll_curl(const atlas *layout, const curl_votes *votes, chart_evidence *charts) {
    for (int level = 0; level < SCALES_POLLED; level++) {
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
            chart->own_green = chart->curl.votes.sum > 0 ? 1 : -1;
}

static void poll_faces(const face_probes *faces, uint32_t count, chart_evidence *charts) {
    for (const face_probe *probe = faces->items; probe < faces->items + faces->count; probe++) {
        const float *degrees = probe->mean_degrees[NORMALS_OWN];
        tally_add(&charts[probe->chart].faces,
                  vote_for_smaller(fminf(degrees[FLIP_NONE], degrees[FLIP_BOTH]),
                                   fminf(degrees[FLIP_GREEN], degrees[FLIP_RED])));
    }
    for (chart_evidence *chart = charts; chart < charts + count; chart++) {
        double mean = tally_mean(chart->faces);
        if (!chart->own_green && chart->faces.count >= 2 && fabs(mean) > 0.5)
            chart->own_green = mean > 0 ? 1 : -1;
    }
}

static double seam_cost(const seam_probe *probe, chart_flips flips) {
    return seam_gap_degrees(probe, flips) + 0.25 * seam_degrees(probe, BASIS_FILE, flips);
}

static void poll_seams(const seam_probes *seams, uint32_t count, bool *directx,
                       chart_evidence *charts) {
    for (uint32_t i = 0; i < count; i++)
        charts[i].seams = (tally){0};
    chart_flips flips = {FLIP_NONE, directx};
    for (const seam_probe *probe = seams->items; probe < seams->items + seams->count; probe++) {
        double kept = seam_cost(probe, flips);
        for (int side = 0; !probe->sharp && side < 2; side++) {
            directx[probe->charts[side]] ^= true;
            tally_add(&charts[probe->charts[side]].seams,
                      vote_for_smaller(kept, seam_cost(probe, flips)));
            directx[probe->charts[side]] ^= true;
        }
    }
}

/* Gives each chart that has no clear green of its own the green that closes its seams best. The
 * method is iterated conditional modes. */
static void follow_seams(const seam_probes *seams, uint32_t count, bool *directx,
                         chart_evidence *charts) {
    for (int round = 0; round < MAX_ROUNDS; round++) {
        poll_seams(seams, count, directx, charts);
        /* Neighbours that flipped together would flip back together, so only half move in a round.
         */
        for (uint32_t i = 0; i < count; i++) {
            double keep = tally_score(charts[i].seams) +
                          tally_score(charts[i].curl.votes) * (directx[i] ? -1 : 1);
            if (!charts[i].own_green && keep < -1.5 && (i >> round / 2 & 1) == (uint32_t)round % 2)
                directx[i] ^= true;
        }
    }
    poll_seams(seams, count, directx, charts);
}

/* Fine detail of the other green can make a whole chart seem to have that green. Flipping the chart
 * would then open its seams. */
static bool opens_seams(const seam_probes *seams, const bool *directx) {
    const chart_flips candidates[] = {{FLIP_NONE, directx}, {FLIP_NONE, NULL}, {FLIP_GREEN, NULL}};
    double costs[COUNT_OF(candidates)] = {0};
    for (const seam_probe *probe = seams->items; probe < seams->items + seams->count; probe++)
        for (size_t i = 0; !probe->sharp && i < COUNT_OF(candidates); i++)
            costs[i] += seam_cost(probe, candidates[i]);
    return costs[0] > 1.1 * fmin(costs[1], costs[2]);
}

bool *charts_mixed_green(const atlas *layout, const curl_votes *votes, const seam_probes *seams,
                         const face_probes *faces) {
    uint32_t count = layout->chart_count;
    chart_evidence *charts = memory_take(count, sizeof *charts);
    bool *directx = memory_take(count, sizeof *directx);
    poll_curl(layout, votes, charts);
    poll_faces(faces, count, charts);
    double all = 0;
    for (uint32_t i = 0; i < count; i++)
        all += charts[i].curl.votes.sum;
    for (uint32_t i = 0; i < count; i++)
        directx[i] = charts[i].own_green ? charts[i].own_green < 0 : all < 0;
    follow_seams(seams, count, directx, charts);
    bool clear[2] = {false, false};
    for (uint32_t i = 0; i < count; i++) {
        /* A chart counts if one kind of evidence is clear and the other does not contradict it. */
        double curl = tally_score(charts[i].curl.votes) * (directx[i] ? -1 : 1);
        double closes = tally_score(charts[i].seams);
        clear[directx[i]] |= charts[i].own_green
                                 ? closes > -2
                                 : closes > 4 && tally_mean(charts[i].seams) > 0.4 && curl > 1;
    }
    free(charts);
    if (clear[0] && clear[1] && !opens_seams(seams, directx))
        return directx;
    free(directx);
    return NULL;
}
