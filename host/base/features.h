/* The optional features, which a build leaves out when their libraries are missing. They are listed
 * in cmake/Features.cmake. */
#pragma once

#include "base/error.h"

/* Fails if this build lacks the feature, such as "baking" or "exr". The message names the package
 * to install. */
bool feature_require(const char *name, veneer_error *error);
