/* What kind of picture a map is and how it is encoded, from a sample of its colours. */
#pragma once

#include "normalmap/encoding.h"

typedef struct survey {
    map_kind kind;
    map_encoding encoding;
    bool beyond_doubt; /* no picture of another kind would have such colours */
    bool posterized;   /* it has only a few colours */
    double length;     /* of the median vector, once the gamma and blue are corrected */
} survey;

/* `inside` has a byte for each texel, which is zero for those to leave out. It may be NULL. */
survey survey_take(const image *picture, const uint8_t *inside, size_t sample_count);
