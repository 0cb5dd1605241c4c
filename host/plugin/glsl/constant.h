/* The value of a constant expression, such as a uniform's initialiser. */
#pragma once

#include "base/limits.h"
#include "plugin/glsl/file.h"

/* The components of a scalar, a vector, a matrix (by columns) or an array of those. */
typedef struct glsl_constant {
    float numbers[4 * LIMIT_ARRAY_ITEMS];
    uint32_t count;
    uint32_t matrix_size; /* its columns, or 0 if it is no matrix */
    bool is_whole;
} glsl_constant;

/* The columns of a square matrix type, such as 3 for "mat3"; 0 for any other word. */
uint32_t glsl_matrix_size(token type);

/* Reads the expression that begins at `*at`, and moves that past it. It may hold numbers, + - * /,
 * constructors, a few functions, and the file's constants and macros. `error` may be NULL. */
bool glsl_evaluate(const glsl_file *file, token *at, glsl_constant *value, veneer_error *error);
