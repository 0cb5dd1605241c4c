/* Finding the meshes that can be flat mirrors. */
#pragma once

#include "asset/geometry.h"

/* Whether a good part of its area faces one way, as a floor's or a table's does. The answer is
 * kept. */
bool geometry_has_flat_side(geometry *packed);
