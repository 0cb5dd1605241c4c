/* Envelope Cholesky factorisation (Jennings, "A Compact Storage Scheme for the Solution of
 * Symmetric Linear Simultaneous Equations", 1966). The factor's diagonal is stored inverted. */
#include "unwrap/cholesky.h"

#include "base/memory.h"
#include "mesh/vertices.h"

envelope_matrix envelope_create(uint32_t size, const uint32_t *indices, uint32_t triangle_count) {
    envelope_matrix matrix = {.size = size,
                              .first_columns = memory_take(size, sizeof *matrix.first_columns),
                              .diagonals = memory_take(size, sizeof *matrix.diagonals)};
    for (uint32_t row = 0; row < size; row++)
        matrix.first_columns[row] = row;
    for (uint32_t corner = 0; corner < 3 * triangle_count; corner++) {
        uint32_t a = indices[corner], b = indices[corner_next(corner)];
        uint32_t row = a > b ? a : b, column = a > b ? b : a;
        if (column < matrix.first_columns[row])
            matrix.first_columns[row] = column;
    }
    size_t count = 0;
    for (uint32_t row = 0; row < size; row++) {
        count += row - matrix.first_columns[row] + 1;
        matrix.diagonals[row] = count - 1;
    }
    matrix.values = memory_take(count, sizeof *matrix.values);
    return matrix;
}

void envelope_free(envelope_matrix *matrix) {
    free(matrix->first_columns);
    free(matrix->diagonals);
    free(matrix->values);
}

/* Four sums let the processor overlap the additions. */
static double dot(const double *a, const double *b, size_t count) {
    double sums[4] = {0};
    size_t i = 0;
    for (; i + 4 <= count; i += 4)
        for (size_t lane = 0; lane < 4; lane++)
            sums[lane] += a[i + lane] * b[i + lane];
    for (; i < count; i++)
        sums[0] += a[i] * b[i];
    return (sums[0] + sums[2]) + (sums[1] + sums[3]);
}

bool cholesky_factor(envelope_matrix *matrix) {
    for (uint32_t row = 0; row < matrix->size; row++) {
        uint32_t first = matrix->first_columns[row];
        for (uint32_t column = first; column <= row; column++) {
            uint32_t from =
                matrix->first_columns[column] > first ? matrix->first_columns[column] : first;
            double *entry = envelope_at(matrix, row, column);
            double rest = *entry - dot(envelope_at(matrix, row, from),
                                       envelope_at(matrix, column, from), column - from);
            if (column == row && !(rest > 0))
                return false;
            *entry = column == row ? 1 / sqrt(rest) : rest * *envelope_at(matrix, column, column);
        }
    }
    return true;
}

void cholesky_solve(const envelope_matrix *factor, point2 *values) {
    for (uint32_t row = 0; row < factor->size; row++) {
        uint32_t first = factor->first_columns[row];
        const double *entry = envelope_at(factor, row, first);
        point2 rest = values[row];
        for (uint32_t column = first; column < row; column++)
            rest = point_add(rest, values[column], -*entry++);
        values[row] = point_scale(rest, *entry);
    }
    for (uint32_t row = factor->size; row-- > 0;) {
        uint32_t first = factor->first_columns[row];
        const double *entry = envelope_at(factor, row, first);
        point2 solved = values[row] = point_scale(values[row], *envelope_at(factor, row, row));
        for (uint32_t column = first; column < row; column++)
            values[column] = point_add(values[column], solved, -*entry++);
    }
}
