/* Neighbouring tiles, and the scales over one spot, see the same features, so their votes are
 * pooled in cells and each cell counts as one witness. */
#include "normalmap/green.h"

#include "base/memory.h"

enum { FEWEST_CELLS = 256 };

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
    while (finest->weight / (double)(4LL << 2 * shift) >= FEWEST_CELLS)
        shift++;
    int width = (finest->width >> shift) + 1;
    return (grid){shift, width, (size_t)width * (size_t)((finest->height >> shift) + 1)};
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
    /* A little doubt, so that a few faint votes decide nothing. */
    tally votes = {.squares = 0.01}, rest = votes;
    for (size_t i = 0; i < cells.count; i++) {
        tally_add(&votes, sums[i].vote);
        tally_add(&rest, sums[i].vote - scale->mixing * sums[i].lean);
        pooled[i] += sums[i].vote;
    }
    free(sums);
    double weight = scale->weight + 1e-9;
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
 * merged into a couple of dozen regions. Spoils `pooled`. */
static double regional_score(float *pooled, grid cells) {
    double score = 0;
    for (bool first = true;; first = false) {
        tally votes = {0}, sizes = {0};
        for (size_t i = 0; i < cells.count; i++) {
            tally_add(&votes, pooled[i]);
            tally_add(&sizes, fabsf(pooled[i]));
            size_t parent = i / cells.width / 2 * cells.width + i % cells.width / 2;
            float vote = pooled[i];
            pooled[i] = 0;
            pooled[parent] += vote;
        }
        /* The score of a unanimous vote is the root of the number of regions that matter. */
        if (!first && tally_score(sizes) < 4)
            return score;
        score = tally_score(votes);
    }
}

static double judge(const curl_votes *votes) {
    grid cells = choose_grid(&votes->scales[0]);
    float *pooled = memory_take(cells.count, sizeof *pooled);
    testimony said[CURL_SCALES];
    for (int i = 0; i < CURL_SCALES; i++)
        said[i] = hear(&votes->scales[i], i, cells, pooled);
    tally all = {0};
    for (size_t i = 0; i < cells.count; i++)
        tally_add(&all, pooled[i]);
    double regional = regional_score(pooled, cells);
    free(pooled);
    double score = tally_score(all), sign = score < 0 ? -1 : 1;
    bool supported = false, opposed = false;
    for (int i = 0; i < CURL_SCALES; i++) {
        supported |= supports(said[i], sign, i == 0 && fabs(votes->scales[0].mixing) > 0.85);
        opposed |= opposes(said[i], sign);
    }
    return fabs(score) > SIGNIFICANT && regional * sign > 3 && supported && !opposed ? score : 0;
}

bool green_measure(const image *picture, const uint8_t *inside, double *score,
                   veneer_error *error) {
    /* A part of a large map nearly always settles it. */
    size_t megatexels = (size_t)picture->width * (size_t)picture->height >> 20;
    for (int step = megatexels > 1 ? 3 : 1;; step = 1) {
        curl_votes votes;
        bool gathered = curl_gather(picture, inside, step, &votes, error);
        *score = gathered ? judge(&votes) : 0;
        curl_free(&votes);
        if (!gathered || step == 1 || fabs(*score) > 3 * SIGNIFICANT)
            return gathered;
    }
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
