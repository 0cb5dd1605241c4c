/* Packs flattened charts into the unit square, all at one scale. */
#pragma once

#include "unwrap/chart.h"

/* Moves the charts' UVs into place. A few charts may be split to fill the square better, so the
 * list can grow. `gap` is the wanted distance between charts as a share of the square's side, and
 * is lowered if there are too many charts for it. */
bool pack_charts(const surface *whole, chart_list *charts, double *gap, veneer_error *error);
