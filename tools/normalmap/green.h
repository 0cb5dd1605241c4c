/* From the votes of the curl test to a verdict on green. */
#pragma once

#include "normalmap/patches.h"

/* A score is a z-score that is positive for OpenGL and negative for DirectX. It is zero where the
 * evidence does not decide. */
typedef struct green_evidence {
    curl_votes votes;
    double score;
    double detail_score; /* of the fine detail alone */
    bool sparse;         /* most of the map is flat */
    green_patches patches;
    int clear_regions[2];  /* how many large regions clearly have OpenGL detail, and DirectX */
    bool regions_disagree; /* some of those regions have each green */
    bool patches_disagree; /* some patches have each green */
    bool layers_disagree; /* the fine detail has one green, and the forms under it have the other */
} green_evidence;

/* Only texels inside the islands of `layout` count; it may be NULL. Free the votes either way. */
bool green_measure(const image *picture, map_encoding encoding, const atlas *layout,
                   green_evidence *found, veneer_error *error);
/* The score of two independent tests together. It is zero if they disagree. */
double green_combine(double first, double second);
map_green green_verdict(double score);
/* One minus Cantelli's bound on the chance that meaningless votes give such a score. */
double green_confidence(double score);
