/* Image-based light: an environment filtered for the functions of shaders/host/environment.glsl. */
#pragma once

#include "environment/sampling.h"

typedef struct environment {
    environment_atlas levels;
    environment_atlas background; /* empty unless the image is wider than level 0 */
    environment_sampler *sampler;
} environment;

/* Reads and filters an equirectangular image; NULL is the built-in studio. Safe on any thread.
 * Errors begin with the path. */
environment *environment_load(const char *path, veneer_error *error);
/* For when the GPU has it. */
void environment_free_background(environment *light);
void environment_destroy(environment *light);
