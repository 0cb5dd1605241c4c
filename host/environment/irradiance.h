/* The light that an environment gives to matte surfaces. */
#pragma once

#include "environment/panorama.h"

/* Makes `target`, which holds the irradiance over pi for each of its directions. It is half as wide
 * as `source`, whose weights are its texels' solid angles. */
bool irradiance_sum(const panorama *source, panorama *target, veneer_error *error);
