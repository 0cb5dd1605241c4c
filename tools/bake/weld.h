/* Finding the vertices that lie at one place, which seams and materials have split. */
#pragma once

#include "bake/parts.h"

/* For each vertex, numbered across the list, the first vertex of its node at the same position.
 * Free the result with free(). */
uint32_t *weld_vertices(const part_list *list, veneer_error *error);
