/* Image-based light: an environment filtered for the functions of shaders/host/environment.glsl. */
#pragma once

#include "base/error.h"

/* The texture units that are the environment's own. */
enum { ENVIRONMENT_FIRST_UNIT = 24, ENVIRONMENT_UNIT_COUNT = 4 };

typedef struct environment environment;

/* Reads and filters an equirectangular image; NULL is the built-in studio. Needs no GL context and
 * is safe on any thread. Errors begin with the path. */
environment *environment_load(const char *path, veneer_error *error);
/* Does nothing the second time. */
bool environment_upload(environment *light, veneer_error *error);
void environment_bind(const environment *light);
/* Needs the context if it was uploaded. */
void environment_destroy(environment *light);
