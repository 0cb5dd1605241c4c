/* Tears in green: the outlines of parts that have the other green from what lies around them.
 *
 * Where such a part sits on a slope, as it does on the gradients of a bake for smooth normals,
 * green jumps to its own negative along the part's outline. The same gradients hide a small part
 * from the curl test. No surface has such a jump between left and right, since only the slope
 * across a crease can jump, and never the slope along it. */
#pragma once

#include "normalmap/reading.h"

/* Whether green has clearly more tears than noise and aliasing make. The map needs a layout. */
bool tears_in_green(const map_reading *map);
