/* Blurring an environment as a rough surface reflects it. */
#pragma once

#include "environment/panorama.h"

enum { FILTER_LEVEL_COUNT = 9, FILTER_WIDEST = 1024, FILTER_NARROWEST = 64 };

/* Level `i` is for roughness i / 8. The last is also the irradiance over pi, and is twice as wide
 * as the narrowest. */
typedef struct filtered_levels {
    panorama levels[FILTER_LEVEL_COUNT];
} filtered_levels;

/* The same source gives the same levels on any number of threads. */
bool filter_environment(const panorama_source *source, filtered_levels *made, veneer_error *error);
void filter_free(filtered_levels *filtered);
