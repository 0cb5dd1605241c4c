/* From evidence to a verdict on green. */
#pragma once

#include "normalmap/curl.h"

/* A sum of votes that would be as likely negative as positive if they meant nothing. */
typedef struct tally {
    double sum, squares;
} tally;

static inline void tally_add(tally *votes, double vote) {
    votes->sum += vote;
    votes->squares += vote * vote;
}

/* The sum in standard deviations of chance. */
static inline double tally_score(tally votes) {
    return votes.squares > 0 ? votes.sum / sqrt(votes.squares) : 0;
}

/* A score of evidence is positive for OpenGL, negative for DirectX, and zero where the evidence
 * does not decide. This is the score from curl; `inside` is as for curl_gather. */
bool green_measure(const image *picture, const uint8_t *inside, double *score, veneer_error *error);
/* Of two independent witnesses. */
double green_combine(double first, double second);
map_green green_verdict(double score);
/* One less Cantelli's bound on the chance of such a score from votes that mean nothing. */
double green_confidence(double score);
