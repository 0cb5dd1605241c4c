/* Vector maths in double, for expected values that owe nothing to the code under test. */
#pragma once

#include "support/support.h"

#include <math.h>

typedef struct vec {
    double x, y, z;
} vec;

static inline vec add(vec a, vec b) {
    return (vec){a.x + b.x, a.y + b.y, a.z + b.z};
}
static inline vec scaled(vec a, double k) {
    return (vec){a.x * k, a.y * k, a.z * k};
}
static inline vec minus(vec a, vec b) {
    return add(a, scaled(b, -1));
}
static inline vec times(vec a, vec b) {
    return (vec){a.x * b.x, a.y * b.y, a.z * b.z};
}
static inline double dot(vec a, vec b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
static inline vec unit(vec a) {
    return scaled(a, 1 / sqrt(dot(a, a)));
}
static inline vec cross(vec a, vec b) {
    return (vec){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
static inline double radians(double degrees) {
    return degrees * M_PI / 180;
}
static inline double degrees_between(vec a, vec b) {
    return atan2(sqrt(dot(cross(a, b), cross(a, b))), dot(a, b)) * 180 / M_PI;
}

/* About a unit axis, by Rodrigues' formula. */
static inline vec turned(vec v, vec axis, double degrees) {
    double c = cos(radians(degrees)), s = sin(radians(degrees));
    return add(add(scaled(v, c), scaled(cross(axis, v), s)), scaled(axis, dot(axis, v) * (1 - c)));
}

/* About X, then Y, then Z. */
static inline vec turned_by_euler(vec v, vec angles) {
    v = turned(v, (vec){1, 0, 0}, angles.x);
    v = turned(v, (vec){0, 1, 0}, angles.y);
    return turned(v, (vec){0, 0, 1}, angles.z);
}
