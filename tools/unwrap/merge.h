/* Grows charts by joining neighbours for as long as the result flattens well. */
#pragma once

#include "unwrap/chart.h"

/* Every chart that it makes passes chart_flatten with this limit, when collected from its
 * lowest-numbered triangle. `most_area` is a share of the surface. */
bool merge_charts(const surface *whole, const cut_mesh *cuts, double distortion_limit,
                  double most_area, veneer_error *error);
