/* Moves the low-poly's vertices and turns its edges, to bring it closer to the dense surface. */
#pragma once

#include "reduce/samples.h"

/* Leaves each sample matched with the result, which has at least one triangle. */
bool fit_to_samples(mesh *low, sample_list *samples, veneer_error *error);
