/* Votes, and how far their sum is from what chance would give. */
#pragma once

#include <math.h>

/* If the votes meant nothing, each would be as likely negative as positive. */
typedef struct tally {
    double sum, squares, magnitudes, count;
} tally;

static inline void tally_add(tally *votes, double vote) {
    votes->sum += vote;
    votes->squares += vote * vote;
    votes->magnitudes += fabs(vote);
    votes->count++;
}

/* The z-score: the sum in standard deviations of chance. */
static inline double tally_score(tally votes) {
    return votes.squares > 0 ? votes.sum / sqrt(votes.squares) : 0;
}

static inline double tally_mean(tally votes) {
    return votes.count ? votes.sum / votes.count : 0;
}

/* From -1 to 1. It is 1 if no vote is negative, and -1 if no vote is positive. */
static inline double tally_majority(tally votes) {
    return votes.magnitudes > 0 ? votes.sum / votes.magnitudes : 0;
}

/* A vote from -1 to 1 that is positive if `degrees` is the smaller error. Votes are bounded so that
 * no single place can outvote the rest. */
static inline double vote_for_smaller(double degrees, double other_degrees) {
    /* Rounding to 8 bits moves each of the two normals by up to 0.2 degrees. */
    const double rounding_degrees = 0.4;
    return (other_degrees - degrees) / (other_degrees + degrees + rounding_degrees);
}
