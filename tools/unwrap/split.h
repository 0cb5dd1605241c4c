/* Cuts a flattened chart that is too large for any gap in the atlas. */
#pragma once

#include "unwrap/chart.h"

/* Appends two or more smaller charts, which keep their UVs. The chart has several triangles. */
void chart_split(const surface *whole, const chart *piece, chart_list *parts);
