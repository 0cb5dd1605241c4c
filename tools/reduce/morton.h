/* An order of triangles in which those near each other in space are mostly near in the list. */
#pragma once

#include "base/sort.h"
#include "reduce/geometry.h"

/* Each item's value is a triangle, and its key is the Morton code of that triangle's centre. Free
 * the result. */
sort_item *morton_sort(const mesh *shape, veneer_error *error);
