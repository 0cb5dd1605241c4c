/* The curl test: local evidence of which way green points.
 *
 * A height field's slopes have no curl: X changes upward as fast as Y changes rightward. If green
 * points the wrong way, the two changes are opposite. Each tile of 8x8 texels votes with their
 * normalised correlation, at five scales, so that no island border can outweigh the surface. */
#pragma once

#include "normalmap/encoding.h"
#include "normalmap/tally.h"

enum { CURL_SCALES = 5, CURL_TILE = 8 };

typedef struct curl_tile {
    float vote; /* from -1 for DirectX to 1 for OpenGL */
    float lean; /* the vote that its diagonal grain would cast if red and green were equal */
    /* The vote of its detail alone. A steady change across the tile is left out, since that is
     * mostly a bake's correction of the mesh's normals, which has a curl of its own. It is near
     * zero if the detail is faint. */
    float detail;
    float energy; /* of that detail */
} curl_tile;

typedef struct curl_totals {
    double weight;            /* about the number of tiles that are not flat */
    double mixing, variation; /* their ratio, from -1 to 1, is the correlation of red and green */
} curl_totals;

typedef struct curl_scale {
    int width, height; /* in tiles */
    curl_tile *tiles;
    curl_totals totals;
} curl_scale;

typedef struct curl_votes {
    curl_scale scales[CURL_SCALES]; /* each has half the resolution of the one before */
} curl_votes;

/* The detail votes of a group of tiles. */
typedef struct curl_poll {
    tally votes;
    double lean;
} curl_poll;

static inline void curl_poll_add(curl_poll *poll, const curl_tile *tile) {
    tally_add(&poll->votes, tile->detail);
    poll->lean += tile->lean;
}

/* The mean vote, minus what diagonal grain could account for. Such grain votes either way where
 * padding has left streaks, or where JPEG has mixed red with green. */
static inline double curl_poll_strength(const curl_poll *poll) {
    double left = fabs(poll->votes.sum) - 0.6 * fabs(poll->lean);
    return left > 0 ? copysign(left, poll->votes.sum) / poll->votes.count : 0;
}

/* Which of the picture's blocks to read. Each third is spread over the whole picture. */
typedef enum curl_share { CURL_FIRST_THIRD = 1, CURL_THE_REST = 6, CURL_ALL = 7 } curl_share;

/* Makes room for the votes. Free them either way. */
bool curl_allocate(const image *picture, curl_votes *votes, veneer_error *error);
/* Adds the votes of those blocks. `inside` has a byte for each texel, which is zero for those to
 * leave out. It may be NULL. */
void curl_gather(const image *picture, map_encoding encoding, const uint8_t *inside,
                 curl_share share, curl_votes *votes);
void curl_free(curl_votes *votes);

/* A quick z-score from scattered strips of the picture. It is positive for OpenGL. */
double curl_glimpse(const image *picture);
