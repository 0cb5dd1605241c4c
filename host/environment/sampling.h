/* Directions spread over the sphere, and gathered where an environment is bright. */
#pragma once

#include "environment/atlas.h"

typedef struct environment_sampler environment_sampler;

/* From an atlas of filtered levels. */
environment_sampler *sampler_create(const environment_atlas *levels);
void sampler_destroy(environment_sampler *sampler);

/* How much likelier a direction with this radiance is than under an even spread. */
float sampler_density(const environment_sampler *sampler, float mean_of_channels);

typedef struct sky_sample {
    float direction[3];
    float radiance[3];
    float weight; /* 1 over its density */
} sky_sample;

/* One of an endless sequence. Any 2^k in a row, from a multiple of 2^k, are well spread. With no
 * sampler, directions are even and radiance is zero. */
sky_sample sampler_take(const environment_sampler *sampler, uint32_t index);
