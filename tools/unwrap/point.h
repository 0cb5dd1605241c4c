/* Points and directions in the plane. A direction of unit length also stands for the rotation that
 * takes the X axis to it. */
#pragma once

#include "atlas/geometry.h"

typedef struct point2 {
    double x, y;
} point2;

/* a + b * factor */
static inline point2 point_add(point2 a, point2 b, double factor) {
    return (point2){a.x + b.x * factor, a.y + b.y * factor};
}

static inline point2 point_between(point2 from, point2 to) {
    return (point2){to.x - from.x, to.y - from.y};
}

static inline point2 point_scale(point2 a, double factor) {
    return (point2){a.x * factor, a.y * factor};
}

static inline double point_dot(point2 a, point2 b) {
    return a.x * b.x + a.y * b.y;
}

/* Positive if `b` points to the left of `a`. */
static inline double point_cross(point2 a, point2 b) {
    return a.x * b.y - a.y * b.x;
}

static inline double point_length(point2 a) {
    return sqrt(point_dot(a, a));
}

/* Zero becomes the X axis. */
static inline point2 point_unit(point2 a) {
    double length = point_length(a);
    return length > 0 ? point_scale(a, 1 / length) : (point2){1, 0};
}

/* Also scales, by the length of `rotation`. */
static inline point2 point_rotate(point2 a, point2 rotation) {
    return (point2){a.x * rotation.x - a.y * rotation.y, a.x * rotation.y + a.y * rotation.x};
}

static inline point2 point_rotate_back(point2 a, point2 rotation) {
    return point_rotate(a, (point2){rotation.x, -rotation.y});
}
