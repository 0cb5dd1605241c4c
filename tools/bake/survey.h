/* Measuring how each shell of the high-poly lies against the low-poly. */
#pragma once

#include "bake/layers.h"

/* Completes the shells, marks the triangles of those that are turned or float, and sets the pair's
 * `reach`. `highs` and `shells` are those that the pair points to. */
bool survey_shells(model_pair *pair, part_list *highs, shell_list *shells, veneer_error *error);
