/* Local evidence of which way green points.
 *
 * A height field's slopes have no curl: X changes upward as fast as Y changes rightward. With green
 * the wrong way, the two changes are opposite. Each tile of 8x8 texels votes with their normalised
 * correlation, at five scales, so that no island border can outweigh the surface. */
#pragma once

#include "normalmap/encoding.h"

enum { CURL_SCALES = 5, CURL_TILE = 8 };

typedef struct curl_tile {
    float vote; /* from -1, DirectX, to 1, OpenGL */
    float lean; /* the vote that its grain would cast if red and green were one channel */
} curl_tile;

typedef struct curl_scale {
    int width, height; /* in tiles */
    curl_tile *tiles;
    double weight; /* about the number of tiles that have something to say */
    double mixing; /* from -1 to 1: how much red and green vary as one */
} curl_scale;

typedef struct curl_votes {
    curl_scale scales[CURL_SCALES]; /* each has half the resolution of the one before */
} curl_votes;

/* `inside` has a byte for each texel, zero for those to leave out, or is NULL. One block of the
 * picture in every `step` votes. Free the votes either way. */
bool curl_gather(const image *picture, const uint8_t *inside, int step, curl_votes *votes,
                 veneer_error *error);
void curl_free(curl_votes *votes);

/* From scattered strips only: the votes' sum in standard deviations of chance. */
double curl_glimpse(const image *picture);
