/* From evidence to a verdict on green. */
#pragma once

#include "normalmap/curl.h"

/* A score of evidence is positive for OpenGL, negative for DirectX, and zero where the evidence
 * does not decide. */
typedef struct green_evidence {
    curl_votes votes;
    double score;
    bool sparse;          /* most of the map is flat */
    double detail_score;  /* of the fine detail alone */
    int clear_regions[2]; /* how many have detail that is clearly OpenGL's, and DirectX's */
    bool regions_disagree, layers_disagree; /* some are clearly of each green */
} green_evidence;

/* From curl; `inside` is as for curl_gather. Free the votes either way. */
bool green_measure(const image *picture, map_encoding encoding, const uint8_t *inside,
                   green_evidence *found, veneer_error *error);
/* Of two independent witnesses. */
double green_combine(double first, double second);
map_green green_verdict(double score);
/* One less Cantelli's bound on the chance of such a score from votes that mean nothing. */
double green_confidence(double score);
