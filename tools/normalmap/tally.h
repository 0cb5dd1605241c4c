/* Votes, and how far their sum is from chance. */
#pragma once

#include <math.h>

/* A sum of votes that would be as likely negative as positive if they meant nothing. */
typedef struct tally {
    double sum, squares, sizes, count;
} tally;

static inline void tally_add(tally *votes, double vote) {
    votes->sum += vote;
    votes->squares += vote * vote;
    votes->sizes += fabs(vote);
    votes->count++;
}

/* The sum in standard deviations of chance. */
static inline double tally_score(tally votes) {
    return votes.squares > 0 ? votes.sum / sqrt(votes.squares) : 0;
}

static inline double tally_mean(tally votes) {
    return votes.count ? votes.sum / votes.count : 0;
}

/* From -1 to 1: 1 if all that have a say are for. */
static inline double tally_majority(tally votes) {
    return votes.sizes > 0 ? votes.sum / votes.sizes : 0;
}

/* A vote from -1 to 1 for the smaller of two errors, so that no one place outvotes the rest.
 * Rounding to 8 bits moves a normal by 0.2 degrees. */
static inline double advantage(double degrees, double rival_degrees) {
    return (rival_degrees - degrees) / (rival_degrees + degrees + 0.4);
}
