/* Some of a picture's colours, from all over it. */
#pragma once

#include "image/image.h"

typedef struct sample {
    float (*colors)[4]; /* from malloc */
    size_t count;
    size_t greys; /* from sample_keep_content */
} sample;

/* `inside` has a byte for each texel, zero for those to leave out, or is NULL. */
sample sample_take(const image *picture, const uint8_t *inside, size_t wanted);
/* Drops what bakers leave between islands. */
void sample_keep_content(sample *taken);
/* Whether it has only a couple of dozen colours. */
bool sample_is_posterized(const sample *taken);
bool color_is_grey(const float rgb[3]);
