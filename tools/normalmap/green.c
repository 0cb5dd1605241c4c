/* Neighbouring tiles, and the scales over one spot, see the same features, so their votes are
 * pooled in cells and each cell counts as one witness. */
#include "normalmap/green.h"

#include "base/memory.h"

enum { FEWEST_CELLS = 256, LARGE_TEXELS = 2 << 20 };

static const double SIGNIFICANT = 3.5;     /* chance passes it once in 2,000 times */
static const double LEAST_STRENGTH = 0.02; /* aliasing and JPEG blocks give up to 0.01 */

/* What one scale says. Positive is OpenGL. */
typedef struct testimony {
    double score;
    double strength; /* the mean vote */
    /* JPEG and rounding mix red with green, and then diagonal grain votes whatever the truth is. */
    double leak;       /* the mean vote that this explains */
    double rest_score; /* of the votes less their leak */
} testimony;

/* Cells are 2^shift of the finest tiles a side. */
typedef struct grid {
    int shift, width;
    size_t count;
} grid;

static grid choose_grid(const curl_scale *finest) {
    int shift = 0;
    while (finest->totals.weight / (double)(4LL << 2 * shift) >= FEWEST_CELLS)
        shift++;
    int width = (finest->width >> shift) + 1;
    return (grid){shift, width, (size_t)width * (size_t)((finest->height >> shift) + 1)};
}

static double mixing_of(const curl_scale *scale) {
    return scale->totals.mixing / (scale->totals.variation + 1e-9);
}

/* Also adds the scale's votes to `pooled`. */
static testimony hear(const curl_scale *scale, int level, grid cells, float *pooled) {
    curl_tile *sums = memory_take(cells.count, sizeof *sums);
    for (int y = 0; y < scale->height; y++) {
        curl_tile *row = &sums[(y << level >> cells.shift) * cells.width];
        for (int x = 0; x < scale->width; x++) {
            row[x << level >> cells.shift].vote += scale->tiles[y * scale->width + x].vote;
            row[x << level >> cells.shift].lean += scale->tiles[y * scale->width + x].lean;
        }
    }
    double mixing = mixing_of(scale);
    /* A little doubt, so that a few faint votes decide nothing. */
    tally votes = {.squares = 0.01}, rest = votes;
    for (size_t i = 0; i < cells.count; i++) {
        tally_add(&votes, sums[i].vote);
        tally_add(&rest, sums[i].vote - mixing * sums[i].lean);
        pooled[i] += sums[i].vote;
    }
    free(sums);
    double weight = scale->totals.weight + 1e-9;
    return (testimony){tally_score(votes), votes.sum / weight, (votes.sum - rest.sum) / weight,
                       tally_score(rest)};
}

/* Whether a scale is clearly on the side that `sign` gives, and for a sound reason. */
static bool supports(testimony said, double sign, bool one_channel) {
    double strength = said.strength * sign;
    if (said.score * sign < 2.5 || strength < LEAST_STRENGTH)
        return false;
    /* Clean diagonal stripes are all leak, but no damage fits so well. */
    if (strength > 0.8)
        return true;
    /* The leak is known closely where red and green are nearly one, and is otherwise understated.
     */
    if (one_channel && said.rest_score * sign > 2 * SIGNIFICANT)
        return true;
    return strength - 1.5 * fmax(said.leak * sign, 0) > LEAST_STRENGTH;
}

static bool opposes(testimony said, double sign) {
    return said.score * sign < -SIGNIFICANT && said.strength * sign < -LEAST_STRENGTH;
}

/* A long border casts one chance vote in many cells, so the verdict must also hold with the cells
 * merged into a couple of dozen regions. Returns their majority, -1 to 1, and spoils `pooled`. */
static double regional_majority(float *pooled, grid cells) {
    double majority = 0;
    for (bool first = true;; first = false) {
        tally votes = {0}, sizes = {0};
        for (size_t i = 0; i < cells.count; i++) {
            if (pooled[i] == 0)
                continue;
            tally_add(&votes, pooled[i]);
            tally_add(&sizes, fabsf(pooled[i]));
            size_t parent = i / cells.width / 2 * cells.width + i % cells.width / 2;
            float vote = pooled[i];
            pooled[i] = 0;
            pooled[parent] += vote;
        }
        /* The score of a unanimous vote is the root of the number of regions that matter. */
        if (!first && tally_score(sizes) < 4)
            return majority;
        majority = votes.sum / (sizes.sum + 1e-9);
    }
}

static double judge(const curl_votes *votes) {
    if (votes->scales[0].totals.weight == 0)
        return 0;
    grid cells = choose_grid(&votes->scales[0]);
    float *pooled = memory_take(cells.count, sizeof *pooled);
    testimony said[CURL_SCALES];
    for (int i = 0; i < CURL_SCALES; i++)
        said[i] = hear(&votes->scales[i], i, cells, pooled);
    tally all = {0};
    for (size_t i = 0; i < cells.count; i++)
        tally_add(&all, pooled[i]);
    double regional = regional_majority(pooled, cells);
    free(pooled);
    double score = tally_score(all), sign = score < 0 ? -1 : 1;
    bool supported = false, opposed = false;
    for (int i = 0; i < CURL_SCALES; i++) {
        supported |= supports(said[i], sign, i == 0 && fabs(mixing_of(&votes->scales[0])) > 0.85);
        opposed |= opposes(said[i], sign);
    }
    /* Where most of the map is flat, a few borders may be all that votes. */
    const curl_scale *finest = &votes->scales[0];
    bool sparse = finest->totals.weight < 0.2 * finest->width * finest->height;
    bool widespread = regional * sign > (sparse ? 0.85 : 0.65);
    return fabs(score) > SIGNIFICANT && widespread && supported && !opposed ? score : 0;
}

bool green_measure(const image *picture, const uint8_t *inside, double *score,
                   veneer_error *error) {
    curl_votes votes;
    bool allocated = curl_allocate(picture, &votes, error);
    /* A third of a large map nearly always settles it. */
    bool large = (size_t)picture->width * (size_t)picture->height >= LARGE_TEXELS;
    *score = 0;
    if (allocated && large) {
        curl_gather(picture, inside, CURL_FIRST_THIRD, &votes);
        *score = judge(&votes);
    }
    if (allocated && fabs(*score) < 3 * SIGNIFICANT) {
        curl_gather(picture, inside, large ? CURL_THE_REST : CURL_ALL, &votes);
        *score = judge(&votes);
    }
    curl_free(&votes);
    return allocated;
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
