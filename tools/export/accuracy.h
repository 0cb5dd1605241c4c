/* How closely baked maps give back their material, at full resolution. Pictures cannot tell that:
 * they also differ by how each side's mip levels happen to blur. */
#pragma once

#include "export/raster.h"

/* Over points that are spread evenly on the meshes. */
typedef struct accuracy {
    double normal_degrees, color_steps; /* means; steps are those of 8-bit sRGB */
    double inexact_share;               /* of points where any map is more than 2 steps off */
} accuracy;

/* Whether the maps are within a mean of 1 degree and 2 steps. */
static inline bool accuracy_is_good(const accuracy *found) {
    return found->normal_degrees <= 1 && found->color_steps <= 2;
}

/* `keeps_tangents` says that the meshes' layouts have the tangents that they are drawn with. */
bool accuracy_measure(const look_reader *reader, const raster_mesh *meshes, size_t count,
                      bool keeps_tangents, const baked_maps *maps, const texture_desc *placement,
                      accuracy *found, veneer_error *error);
