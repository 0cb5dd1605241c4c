/* Finding the meshes that can be flat mirrors, and those that can hold a volume. The answers are
 * kept. */
#pragma once

#include "asset/geometry.h"

/* Whether a good part of its area faces one way, as a floor's or a table's does. */
bool geometry_has_flat_side(geometry *packed);
/* Whether it encloses a volume, with its faces pointing out and no more than pinholes in it. */
bool geometry_is_closed(geometry *packed);
