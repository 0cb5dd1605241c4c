/* Solves symmetric, positive definite systems that couple the vertices of each triangle. Time and
 * memory are least when a triangle's vertices have close numbers. */
#pragma once

#include "unwrap/point.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The lower half of a matrix. Each row is stored from its first entry to the diagonal. */
typedef struct envelope_matrix {
    uint32_t size;
    uint32_t *first_columns;
    size_t *diagonals; /* where each row ends in `values` */
    double *values;
} envelope_matrix;

/* All its entries are zero. */
envelope_matrix envelope_create(uint32_t size, const uint32_t *indices, uint32_t triangle_count);
void envelope_free(envelope_matrix *matrix);

/* `column` is at most `row`. */
static inline double *envelope_at(const envelope_matrix *matrix, uint32_t row, uint32_t column) {
    return &matrix->values[matrix->diagonals[row] - (row - column)];
}

/* Replaces the matrix with its factor. Returns false if it is not positive definite. */
bool cholesky_factor(envelope_matrix *matrix);
/* Replaces the right-hand sides with the solutions, for X and for Y. */
void cholesky_solve(const envelope_matrix *factor, point2 *values);
