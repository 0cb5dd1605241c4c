/* Height and curvature, whose scales are known only once every texel is baked. */
#pragma once

#include "bake/desc.h"
#include "bake/samples.h"

/* For each texel. An array is NULL if its map is not wanted. */
typedef struct raw_maps {
    float *heights;
    int16_t (*normals)[3]; /* in the world, with INT16_MAX for 1 */
    float *curvatures;
} raw_maps;

/* Free the maps even after a failure. */
bool raw_maps_create(const bake_desc *desc, raw_maps *raw, veneer_error *error);
void raw_maps_free(raw_maps *raw);

static inline void raw_maps_set(const raw_maps *raw, size_t index, double height, vector normal) {
    if (raw->heights)
        raw->heights[index] = (float)height;
    if (raw->normals) {
        raw->normals[index][0] = (int16_t)(normal.x * INT16_MAX);
        raw->normals[index][1] = (int16_t)(normal.y * INT16_MAX);
        raw->normals[index][2] = (int16_t)(normal.z * INT16_MAX);
    }
}

/* Finds the scales that the desc leaves open, and writes both maps. */
void scales_write_maps(const bake_desc *desc, const laid_triangle *triangles, const raw_maps *raw,
                       bake_result *result);

/* A curvature radius that shows nine tenths of the curved texels below 0.88. It has two digits. */
double scales_curvature_radius(const projection *rig, const curvature_histogram *counts);
/* The least number of two digits that is no less than `value`, which is above zero. */
double scales_round_up(double value);
