/* Matches samples of the dense surface with the nearest points of the low-poly. */
#pragma once

#include "reduce/samples.h"

/* A triangle, prepared for finding its nearest point. */
typedef struct target_triangle {
    vector corners[3];
    vector normal;
    vector weight_gradients[2]; /* of the second and third corners */
} target_triangle;

target_triangle target_prepare(vector a, vector b, vector c);
/* Returns the squared distance to the nearest point, and sets that point's weights. */
double target_distance(const target_triangle *target, vector position, double weights[3]);

/* Searches the whole low-poly, which has at least one triangle. */
bool nearest_search(const mesh *low, const uint32_t *opposites, sample_list *samples,
                    veneer_error *error);
/* After the low-poly has changed a little, walks from each match to nearer neighbours. */
bool nearest_follow(const mesh *low, const uint32_t *opposites, sample_list *samples,
                    veneer_error *error);
