/* Makes seams shorter and smoother, and draws them into nearby creases. */
#pragma once

#include "unwrap/chart.h"

/* Moves triangles between neighbouring charts, which must then be flattened again. The points
 * where seams meet stay where they are. */
bool straighten_seams(const surface *whole, const cut_mesh *cuts, veneer_error *error);
