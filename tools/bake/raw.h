/* Within bake/: values that are kept for each texel, for the maps that are finished only once all
 * texels are baked. */
#pragma once

#include "bake/desc.h"

/* An array is NULL if no wanted map needs it. */
typedef struct raw_maps {
    float *heights, *curvatures;
    float *openness;       /* the share of occlusion's rays that escape */
    int16_t (*normals)[3]; /* in the world, with INT16_MAX for 1 */
} raw_maps;

/* Free the maps even after a failure. */
bool raw_maps_create(const bake_desc *desc, raw_maps *raw, veneer_error *error);
void raw_maps_free(raw_maps *raw);

static inline size_t raw_maps_index(const atlas *layout, int x, int y) {
    return (size_t)wrap_around(y, layout->height) * (size_t)layout->width +
           (size_t)wrap_around(x, layout->width);
}

/* Whether the texel at (x, y) is in the same island as the facet `own`. */
static inline bool raw_maps_continue(const atlas *layout, const facet *own, int x, int y) {
    bool on_map = x >= 0 && x < layout->width && y >= 0 && y < layout->height;
    const facet *other = on_map ? atlas_owner(layout, x, y) : NULL;
    return other && other->chart == own->chart;
}

static inline void raw_maps_set(const raw_maps *raw, size_t index, double height, double openness,
                                vector normal) {
    if (raw->heights)
        raw->heights[index] = (float)height;
    if (raw->openness)
        raw->openness[index] = (float)openness;
    if (raw->normals) {
        raw->normals[index][0] = (int16_t)(normal.x * INT16_MAX);
        raw->normals[index][1] = (int16_t)(normal.y * INT16_MAX);
        raw->normals[index][2] = (int16_t)(normal.z * INT16_MAX);
    }
}
