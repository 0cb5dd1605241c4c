#include "normalmap/area.h"

/* The widest that a band is on each side of its edge, as a share of the model's size. The size is
 * taken as the square root of the area. */
static const double MAX_BAND_WIDTH = 0.04;

double facet_surface_area(const facet *triangle) {
    const float(*at)[3] = triangle->positions;
    vector across = vector_cross(vector_between(at[0], at[1]), vector_between(at[0], at[2]));
    return sqrt(vector_dot(across, across)) / 2;
}

double atlas_surface_area(const atlas *layout) {
    double area = 0;
    for (size_t i = 0; i < layout->facet_count; i++)
        area += facet_surface_area(&layout->facets[i]);
    return area;
}

double texel_surface_area(const atlas *layout, int x, int y) {
    const facet *owner = atlas_owner(layout, x, y);
    return owner ? facet_surface_area(owner) / fmax(fabs(facet_double_area(owner)) / 2, 1) : 0;
}

double edge_band_area(const atlas *layout, const shared_edge *edge, double total_area) {
    const facet *first = &layout->facets[edge->facets[0]];
    vector along =
        vector_between(first->positions[edge->ends[0][0]], first->positions[edge->ends[0][1]]);
    double widest = sqrt(vector_dot(along, along) * total_area) * MAX_BAND_WIDTH;
    /* A band takes at most half of a facet, which has other edges too. */
    return fmin(widest, facet_surface_area(first) / 2) +
           fmin(widest, facet_surface_area(&layout->facets[edge->facets[1]]) / 2);
}
