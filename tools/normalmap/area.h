/* Areas on the model's surface. Findings are weighed by these and not by texels, since a tiny part
 * of a model can have a large UV island. */
#pragma once

#include "atlas/atlas.h"

double facet_surface_area(const facet *triangle);
double atlas_surface_area(const atlas *layout);
/* The surface that one texel covers. It is zero outside the UV islands. */
double texel_surface_area(const atlas *layout, int x, int y);
/* The area of the band along an edge in which a fault of that edge shows. `total_area` is that of
 * the whole atlas. */
double edge_band_area(const atlas *layout, const shared_edge *edge, double total_area);

/* The step between texels that leaves about `wanted` of `count`, if it is taken across and down. */
static inline int sampling_step(size_t count, int wanted) {
    return (int)sqrt((double)count / wanted) + 1;
}
