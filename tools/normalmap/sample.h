/* Taking evenly spread samples of a picture, and of lines on it. */
#pragma once

#include "image/image.h"

/* The texel for sample number `index`. The R2 sequence spreads any number of samples evenly, and
 * keeps step with no pattern in the picture. */
static inline void sample_place(const image *picture, uint32_t index, int *x, int *y) {
    *x = (int)((uint64_t)(index * 3242174889u) * (uint64_t)picture->width >> 32);
    *y = (int)((uint64_t)(index * 2447445414u) * (uint64_t)picture->height >> 32);
}

/* Points at equal spacing along many line segments, as if the segments were laid end to end. */
typedef struct line_sampler {
    double spacing;
    double ahead; /* from the start of the current segment to the next point */
} line_sampler;

static inline line_sampler line_sampler_start(double spacing) {
    return (line_sampler){spacing, spacing / 2};
}

/* Call it with one segment's length until it returns false, and then go on to the next segment.
 * `along` runs from 0 to 1. */
static inline bool line_sampler_next(line_sampler *sampler, double length, double *along) {
    if (sampler->ahead >= length) {
        sampler->ahead -= length;
        return false;
    }
    *along = sampler->ahead / length;
    sampler->ahead += sampler->spacing;
    return true;
}

/* Some of a picture's colours. */
typedef struct sample {
    float (*colors)[4]; /* from malloc */
    size_t count;
    size_t grey_count; /* set by sample_drop_background */
} sample;

/* `inside` has a byte for each texel, which is zero for those to leave out. It may be NULL. */
sample sample_take(const image *picture, const uint8_t *inside, size_t wanted);
/* Drops the colours that bakers leave between UV islands. */
void sample_drop_background(sample *taken);
/* Whether the sample has no more than two dozen different colours. */
bool sample_is_posterized(const sample *taken);
bool color_is_grey(const float rgb[3]);
