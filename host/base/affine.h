/* Affine transforms, stored as the three rows that the GPU reads. */
#pragma once

typedef struct affine {
    float rows[3][4];
} affine;

#define AFFINE_IDENTITY ((affine){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}})

/* Applies `b`, then `a`. */
static inline affine affine_multiply(const affine *a, const affine *b) {
    affine product;
    for (int row = 0; row < 3; row++) {
        const float *left = a->rows[row];
        for (int column = 0; column < 4; column++)
            product.rows[row][column] = left[0] * b->rows[0][column] +
                                        left[1] * b->rows[1][column] + left[2] * b->rows[2][column];
        product.rows[row][3] += left[3];
    }
    return product;
}

/* `w` is 1 for a point and 0 for a direction. `out` may be `in`. */
static inline void affine_apply(const affine *a, const float in[3], float w, float out[3]) {
    float x = in[0], y = in[1], z = in[2];
    for (int i = 0; i < 3; i++)
        out[i] = a->rows[i][0] * x + a->rows[i][1] * y + a->rows[i][2] * z + a->rows[i][3] * w;
}

static inline double affine_determinant(const affine *a) {
    const float(*m)[4] = a->rows;
    return m[0][0] * ((double)m[1][1] * m[2][2] - (double)m[1][2] * m[2][1]) -
           m[0][1] * ((double)m[1][0] * m[2][2] - (double)m[1][2] * m[2][0]) +
           m[0][2] * ((double)m[1][0] * m[2][1] - (double)m[1][1] * m[2][0]);
}

/* From a column-major 4x4 matrix, whose last row is not read. */
static inline affine affine_from_columns(const float columns[16]) {
    const float *c = columns;
    return (affine){
        {{c[0], c[4], c[8], c[12]}, {c[1], c[5], c[9], c[13]}, {c[2], c[6], c[10], c[14]}}};
}

static inline void affine_to_columns(const affine *a, float columns[16]) {
#pragma GCC unroll 16
    for (int i = 0; i < 16; i++)
        columns[i] = i % 4 < 3 ? a->rows[i % 4][i / 4] : i == 15 ? 1.0f : 0.0f;
}

/* Scales, turns by a matrix of rows, then translates. */
static inline affine affine_from_parts(const float translation[3], const double turn[3][3],
                                       const float scale[3]) {
    affine made;
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++)
            made.rows[row][column] = (float)(turn[row][column] * scale[column]);
        made.rows[row][3] = translation[row];
    }
    return made;
}

/* Scales, rotates by a quaternion xyzw of any length above zero, then translates. */
static inline affine affine_compose(const float translation[3], const float rotation[4],
                                    const float scale[3]) {
    double x = rotation[0], y = rotation[1], z = rotation[2], w = rotation[3];
    double k = 2 / (x * x + y * y + z * z + w * w);
    const double turn[3][3] = {{1 - k * (y * y + z * z), k * (x * y - z * w), k * (x * z + y * w)},
                               {k * (x * y + z * w), 1 - k * (x * x + z * z), k * (y * z - x * w)},
                               {k * (x * z - y * w), k * (y * z + x * w), 1 - k * (x * x + y * y)}};
    return affine_from_parts(translation, turn, scale);
}
