/* Turns the low-poly's edges to run along the dense surface's ridges and valleys. */
#pragma once

#include "reduce/samples.h"

/* Flips each edge whose other diagonal lies nearer to the samples. The samples of its two triangles
 * must then be matched again, and `opposites` found again. */
bool flip_edges(mesh *low, const uint32_t *opposites, const sample_list *samples,
                veneer_error *error);
