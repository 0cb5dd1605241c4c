/* Neighbouring tiles see the same features, and so do the scales over one place. Their votes are
 * therefore pooled in cells, and each cell counts as one independent vote. */
#include "normalmap/green.h"

#include "base/memory.h"
#include "normalmap/tally.h"

enum { MIN_CELLS = 256, REGIONS = 12, LARGE_TEXELS = 2 << 20 };

static const double SIGNIFICANT = 3.5;   /* a z-score that chance exceeds once in 2,000 times */
static const double MIN_STRENGTH = 0.02; /* aliasing and JPEG blocks give mean votes up to 0.01 */

/* The votes of one scale. Positive values are for OpenGL. */
typedef struct scale_evidence {
    double score;
    double strength; /* the mean vote */
    /* JPEG and rounding mix red with green, and then diagonal grain votes whatever the truth is. */
    double leak;       /* the mean vote that this explains */
    double rest_score; /* of the votes once their leak is subtracted */
} scale_evidence;

/* Each side of a cell is 2^shift of the finest tiles long. */
typedef struct grid {
    int shift, width;
    size_t count;
} grid;

static grid choose_grid(const curl_scale *finest) {
    int shift = 0;
    while (finest->totals.weight / (double)(4LL << 2 * shift) >= MIN_CELLS)
        shift++;
    int width = (finest->width >> shift) + 1;
    return (grid){shift, width, (size_t)width * (size_t)((finest->height >> shift) + 1)};
}

static double mixing_of(const curl_scale *scale) {
    return scale->totals.mixing / (scale->totals.variation + 1e-9);
}

/* Also adds the scale's votes to `pooled`. */
static scale_evidence poll_scale(const curl_scale *scale, int level, grid cells, float *pooled) {
    curl_tile *sums = memory_take(cells.count, sizeof *sums);
    for (int y = 0; y < scale->height; y++) {
        curl_tile *row = &sums[(y << level >> cells.shift) * cells.width];
        for (int x = 0; x < scale->width; x++) {
            row[x << level >> cells.shift].vote += scale->tiles[y * scale->width + x].vote;
            row[x << level >> cells.shift].lean += scale->tiles[y * scale->width + x].lean;
        }
    }
    double mixing = mixing_of(scale);
    /* The starting variance keeps a few faint votes from deciding anything. */
    tally votes = {.squares = 0.01}, rest = votes;
    for (size_t i = 0; i < cells.count; i++) {
        tally_add(&votes, sums[i].vote);
        tally_add(&rest, sums[i].vote - mixing * sums[i].lean);
        pooled[i] += sums[i].vote;
    }
    free(sums);
    double weight = scale->totals.weight + 1e-9;
    return (scale_evidence){tally_score(votes), votes.sum / weight, (votes.sum - rest.sum) / weight,
                            tally_score(rest)};
}

/* Whether a scale clearly votes for the green that `sign` gives, by more than its leak. */
static bool supports(scale_evidence evidence, double sign, bool one_channel) {
    double strength = evidence.strength * sign;
    if (evidence.score * sign < 2.5 || strength < MIN_STRENGTH)
        return false;
    /* Clean diagonal stripes look like pure leak, but compression never gives so strong a vote. */
    if (strength > 0.8)
        return true;
    /* The leak is known closely where red and green are nearly equal. Elsewhere it is
     * underestimated. */
    if (one_channel && evidence.rest_score * sign > 2 * SIGNIFICANT)
        return true;
    return strength - 1.5 * fmax(evidence.leak * sign, 0) > MIN_STRENGTH;
}

static bool opposes(scale_evidence evidence, double sign) {
    return evidence.score * sign < -SIGNIFICANT && evidence.strength * sign < -MIN_STRENGTH;
}

/* A long border casts one chance vote in many cells, so the verdict must also hold with the cells
 * merged into a couple of dozen regions. Returns their majority, from -1 to 1. Overwrites `pooled`.
 */
static double regional_majority(float *pooled, grid cells) {
    double majority = 0;
    for (bool first = true;; first = false) {
        tally votes = {0}, magnitudes = {0};
        for (size_t i = 0; i < cells.count; i++) {
            if (pooled[i] == 0)
                continue;
            tally_add(&votes, pooled[i]);
            tally_add(&magnitudes, fabsf(pooled[i]));
            size_t parent = i / cells.width / 2 * cells.width + i % cells.width / 2;
            float vote = pooled[i];
            pooled[i] = 0;
            pooled[parent] += vote;
        }
        /* The score of a unanimous vote is the root of the number of regions that matter. */
        if (!first && tally_score(magnitudes) < 4)
            return majority;
        majority = votes.sum / (magnitudes.sum + 1e-9);
    }
}

/* Sums the detail votes in each of REGIONS x REGIONS parts of the picture. Tiles with no more than
 * `min_energy` are left out. */
static void poll_regions(const curl_scale *scale, double min_energy, curl_poll *regions) {
    for (int y = 0, i = 0; y < scale->height; y++) {
        curl_poll *row = &regions[y * REGIONS / scale->height * REGIONS];
        for (int x = 0; x < scale->width; x++, i++)
            if (scale->tiles[i].energy > min_energy)
                curl_poll_add(&row[x * REGIONS / scale->width], &scale->tiles[i]);
    }
}

static tally tally_regions(const curl_poll *regions) {
    tally all = {0};
    for (int i = 0; i < REGIONS * REGIONS; i++)
        if (regions[i].votes.count)
            tally_add(&all, curl_poll_strength(&regions[i]));
    return all;
}

/* Polls only the boldest detail, which a faint layer of the other green cannot outvote. */
static tally poll_boldest(const curl_scale *scale) {
    double sum = 0, count = 1e-9;
    for (int i = 0; i < scale->width * scale->height; i++) {
        sum += scale->tiles[i].energy;
        count += scale->tiles[i].energy > 0;
    }
    curl_poll regions[REGIONS * REGIONS] = {0};
    poll_regions(scale, 4 * sum / count, regions);
    return tally_regions(regions);
}

static void find_disagreement(const scale_evidence *evidence, green_evidence *found) {
    curl_poll fine[REGIONS * REGIONS] = {0}, coarse[REGIONS * REGIONS] = {0};
    poll_regions(&found->votes.scales[0], 0, fine);
    poll_regions(&found->votes.scales[1], 0, coarse);
    int *clear = found->clear_regions;
    clear[0] = clear[1] = 0;
    for (int i = 0; i < REGIONS * REGIONS; i++) {
        double strength = curl_poll_strength(&fine[i]);
        clear[strength < 0] += fabs(tally_score(fine[i].votes)) > 2.5 &&
                               fabs(tally_majority(fine[i].votes)) > 0.8 && fabs(strength) > 0.12 &&
                               curl_poll_strength(&coarse[i]) * strength > 0.02;
    }
    int fewer = clear[0] < clear[1] ? clear[0] : clear[1];
    found->regions_disagree = fewer >= 3 && fewer * 25 >= clear[0] + clear[1];
    tally detail = tally_regions(fine), boldest = poll_boldest(&found->votes.scales[0]);
    found->detail_score =
        fabs(tally_score(detail)) > SIGNIFICANT && fabs(tally_mean(detail)) > MIN_STRENGTH / 2
            ? tally_score(detail)
            : 0;
    double sign = detail.sum < 0 ? -1 : 1;
    bool opposed =
        tally_score(boldest) * sign < -SIGNIFICANT && tally_majority(boldest) * sign < -0.6;
    /* An aliased weave is bold too, but it vanishes at the next scale. */
    opposed &= tally_majority(poll_boldest(&found->votes.scales[1])) * sign < -0.3;
    for (int i = 2; i < CURL_SCALES; i++)
        opposed |= evidence[i].score * sign < -4.5 && evidence[i].strength * sign < -0.25;
    found->layers_disagree = found->detail_score && fabs(tally_mean(detail)) > 0.2 && opposed;
}

/* A relief has no curl at any scale. A faint preference that vanishes at the coarse scales shows
 * only that the map was not made from one, and a flip would leave nearly all of its curl
 * unexplained. */
static bool fades_with_scale(const curl_votes *votes, const scale_evidence *evidence, double sign) {
    const double faint = 0.15, min_coarse_tiles = 200;
    double strongest = 0, coarse = 0;
    for (int i = 0; i < CURL_SCALES; i++) {
        strongest = fmax(strongest, evidence[i].strength * sign);
        coarse += i >= 2 ? evidence[i].strength * sign / (CURL_SCALES - 2) : 0;
    }
    return strongest < faint && votes->scales[2].totals.weight > min_coarse_tiles &&
           coarse < MIN_STRENGTH / 2;
}

static void judge(green_evidence *found) {
    const curl_votes *votes = &found->votes;
    if (votes->scales[0].totals.weight == 0)
        return;
    grid cells = choose_grid(&votes->scales[0]);
    float *pooled = memory_take(cells.count, sizeof *pooled);
    scale_evidence evidence[CURL_SCALES];
    for (int i = 0; i < CURL_SCALES; i++)
        evidence[i] = poll_scale(&votes->scales[i], i, cells, pooled);
    tally all = {0};
    for (size_t i = 0; i < cells.count; i++)
        tally_add(&all, pooled[i]);
    double regional = regional_majority(pooled, cells);
    free(pooled);
    double score = tally_score(all), sign = score < 0 ? -1 : 1;
    bool supported = false, opposed = false;
    for (int i = 0; i < CURL_SCALES; i++) {
        supported |=
            supports(evidence[i], sign, i == 0 && fabs(mixing_of(&votes->scales[0])) > 0.85);
        opposed |= opposes(evidence[i], sign);
    }
    opposed |= fades_with_scale(votes, evidence, sign);
    /* Where most of the map is flat, a few borders may be all that votes. */
    const curl_scale *finest = &votes->scales[0];
    found->sparse = finest->totals.weight < 0.2 * finest->width * finest->height;
    bool widespread = regional * sign > (found->sparse ? 0.85 : 0.65);
    found->score = fabs(score) > SIGNIFICANT && widespread && supported && !opposed ? score : 0;
    find_disagreement(evidence, found);
}

/* Whether some patches have the opposite green to the rest of the map. */
static bool patches_disagree(const green_evidence *found) {
    bool has_opengl = patches_are_significant(found->patches.opengl);
    bool has_directx = patches_are_significant(found->patches.directx);
    return (has_opengl || found->score > 0) && (has_directx || found->score < 0);
}

static void gather_and_judge(const image *picture, map_encoding encoding, const atlas *layout,
                             curl_share share, green_evidence *found) {
    curl_gather(picture, encoding, layout ? layout->inside : NULL, share, &found->votes);
    judge(found);
    found->patches = patches_find(&found->votes, layout, NULL);
    found->patches_disagree = patches_disagree(found);
}

bool green_measure(const image *picture, map_encoding encoding, const atlas *layout,
                   green_evidence *found, veneer_error *error) {
    *found = (green_evidence){0};
    if (!curl_allocate(picture, &found->votes, error))
        return false;
    /* A third of a large map nearly always settles it. With a mesh, every chart must be examined.
     */
    bool is_large = !layout && (size_t)picture->width * (size_t)picture->height >= LARGE_TEXELS;
    gather_and_judge(picture, encoding, layout, is_large ? CURL_FIRST_THIRD : CURL_ALL, found);
    patch_total opposed = found->score > 0 ? found->patches.directx : found->patches.opengl;
    if (is_large && (fabs(found->score) < 3 * SIGNIFICANT || opposed.count))
        gather_and_judge(picture, encoding, layout, CURL_THE_REST, found);
    return true;
}

double green_combine(double first, double second) {
    return first * second < 0 ? 0 : copysign(hypot(first, second), first + second);
}

map_green green_verdict(double score) {
    return score == 0 ? GREEN_UNDETERMINED : score > 0 ? GREEN_OPENGL : GREEN_DIRECTX;
}

double green_confidence(double score) {
    return 1 - 1 / (1 + score * score);
}
