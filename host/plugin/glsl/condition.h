/* The integer expression of an #if or an #elif. */
#pragma once

#include "plugin/glsl/macros.h"

/* An expression that makes no sense is undecided, which leaves it to the driver to complain. */
glsl_truth glsl_condition(const glsl_macros *macros, const char *expression);
