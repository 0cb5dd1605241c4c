/* Cuts a surface into charts and flattens them. */
#pragma once

#include "unwrap/chart.h"

/* Every triangle with an area is in one chart. Free the list either way. */
bool segment_surface(const surface *whole, chart_list *charts, veneer_error *error);
