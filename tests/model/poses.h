/* Where a model's vertices are, at rest or in its first clip. */
#pragma once

#include "model/models.h"

#define AT_REST (-1.0f)

typedef struct point_list {
    const float (*points)[3];
    size_t count;
} point_list;

/* Every vertex of every node's parts, in the model's space. They last until the next call. */
point_list posed_points(const model *loaded, float seconds);
/* The middle of the box around them, which lasts until the next call. */
const float *posed_middle(const model *loaded, float seconds);

#define assert_middle(loaded, seconds, x, y, z)                                                    \
    check_middle(loaded, seconds, (const double[3]){x, y, z}, __FILE__, __LINE__)
/* Within a thousandth, since clips are sampled. */
void check_middle(const model *loaded, float seconds, const double expected[3], const char *file,
                  int line);
