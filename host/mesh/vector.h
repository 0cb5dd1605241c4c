/* Vectors by value. They are doubles so that no product of finite floats overflows or vanishes. */
#pragma once

#include <math.h>
#include <stdbool.h>

typedef struct vector {
    double x, y, z;
} vector;

static inline vector vector_load(const float from[3]) {
    return (vector){from[0], from[1], from[2]};
}

static inline void vector_store(vector v, float to[3]) {
    to[0] = (float)v.x;
    to[1] = (float)v.y;
    to[2] = (float)v.z;
}

static inline vector vector_scale(vector v, double factor) {
    return (vector){v.x * factor, v.y * factor, v.z * factor};
}

/* a + b * factor */
static inline vector vector_add(vector a, vector b, double factor) {
    return (vector){a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor};
}

static inline vector vector_between(const float from[3], const float to[3]) {
    return vector_add(vector_load(to), vector_load(from), -1);
}

static inline double vector_dot(vector a, vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline vector vector_cross(vector a, vector b) {
    return (vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline bool vector_is_zero(vector v) {
    return vector_dot(v, v) == 0;
}

/* Zero stays zero. */
static inline vector vector_unit(vector v) {
    double square = vector_dot(v, v);
    return vector_scale(v, square > 0 ? 1 / sqrt(square) : 0);
}

/* The part of `v` that lies across a unit `normal`. */
static inline vector vector_across(vector v, vector normal) {
    return vector_add(v, normal, -vector_dot(v, normal));
}

/* In radians; zero if either is. Tangents need an angle at every corner, and acosf would take a
 * third of their time. This polynomial is as exact, to within 3e-8 (Abramowitz and Stegun,
 * "Handbook of Mathematical Functions", formula 4.4.46). */
static inline double vector_angle(vector a, vector b) {
    double lengths = sqrt(vector_dot(a, a) * vector_dot(b, b));
    double cosine = lengths > 0 ? vector_dot(a, b) / lengths : 1;
    double x = fabs(cosine) < 1 ? fabs(cosine) : 1, square = x * x;
    double low = 1.5707963050 - 0.2145988016 * x + (0.0889789874 - 0.0501743046 * x) * square;
    double high = 0.0308918810 - 0.0170881256 * x + (0.0066700901 - 0.0012624911 * x) * square;
    double acute = sqrt(1 - x) * (low + high * square * square);
    return cosine < 0 ? M_PI - acute : acute;
}
