#include "atlas/stacking.h"

#include "atlas/raster.h"

/* Stacked triangles are not copies if one has this many times the surface for each texel. That
 * matters if it spoils more than this share of a part. */
static const double UNLIKE_DENSITY = 4, MOST_SPOILED = 0.05;

static double surface_area(const facet *triangle) {
    const float(*at)[3] = triangle->positions;
    return vector_length(vector_cross(vector_between(at[0], at[1]), vector_between(at[0], at[2]))) /
           2;
}

typedef struct measuring {
    const atlas *layout;
    const double *texel_areas; /* for each facet, the surface that one of its texels covers */
    stacking *parts;
} measuring;

static void compare_with_owner(void *user, uint32_t index, int x, int y) {
    const measuring *work = user;
    const facet *own = &work->layout->facets[index], *owner = atlas_owner(work->layout, x, y);
    if (!owner || own->part != owner->part)
        return;
    double first = work->texel_areas[index];
    double second = work->texel_areas[owner - work->layout->facets];
    if (greater(first, second) > UNLIKE_DENSITY * lesser(first, second))
        work->parts[own->part].spoiled_area += greater(first, second);
}

void stacking_measure(const atlas *layout, stacking *parts) {
    double *texel_areas = memory_take(layout->facet_count, sizeof *texel_areas);
    for (size_t i = 0; i < layout->facet_count; i++) {
        const facet *triangle = &layout->facets[i];
        double area = surface_area(triangle), texels = fabs(facet_double_area(triangle)) / 2;
        parts[triangle->part].area += area;
        texel_areas[i] = texels > 0 ? area / texels : 0;
    }
    measuring work = {layout, texel_areas, parts};
    for (uint32_t i = 0; layout->overlaps && i < layout->facet_count; i++)
        atlas_scan(layout, i, compare_with_owner, &work);
    free(texel_areas);
}

bool stacking_spoils(stacking part) {
    return part.spoiled_area > MOST_SPOILED * part.area;
}
