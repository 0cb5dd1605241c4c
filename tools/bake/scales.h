/* Height and curvature, whose scales are known only once every texel is baked. */
#pragma once

#include "bake/raw.h"
#include "bake/samples.h"

/* Finds the scales that the desc leaves open, and writes both maps. */
void scales_write_maps(const bake_desc *desc, const laid_triangle *triangles, const raw_maps *raw,
                       bake_result *result);

/* A curvature radius that shows nine tenths of the curved texels below 0.88. It has two digits. */
double scales_curvature_radius(const projection *rig, const curvature_histogram *counts);
/* The least number of two digits that is no less than `value`, which is above zero. */
double scales_round_up(double value);
