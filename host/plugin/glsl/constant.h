/* The value of a constant expression, such as a uniform's initialiser. */
#pragma once

#include "base/limits.h"
#include "plugin/glsl/file.h"

/* The components of a scalar, a vector or an array of those. */
typedef struct glsl_constant {
    float numbers[4 * LIMIT_ARRAY_ITEMS];
    uint32_t count;
    bool is_whole;
} glsl_constant;

/* Reads the expression that begins at `*at`, and moves that past it. It may hold numbers, + - * /,
 * constructors, a few functions, and the file's constants and macros. */
bool glsl_evaluate(const glsl_file *file, token *at, glsl_constant *value, veneer_error *error);
