/* Distances to segments and triangles. */
#pragma once

#include "mesh/vector.h"

/* Unlike fmin and fmax, which must handle NaN, these compile to one instruction. */
static inline double lesser(double a, double b) {
    return a < b ? a : b;
}

static inline double greater(double a, double b) {
    return a > b ? a : b;
}

static inline double clamped(double value, double least, double most) {
    return lesser(greater(value, least), most);
}

static inline double vector_length(vector v) {
    return sqrt(vector_dot(v, v));
}

static inline vector vector_minus(vector a, vector b) {
    return vector_add(a, b, -1);
}

/* `a` where `share` is 0, and `b` where it is 1. */
static inline vector vector_mix(vector a, vector b, double share) {
    return vector_add(a, vector_minus(b, a), share);
}

/* Where the segment is nearest to the point: 0 at its start, and 1 at its end. */
static inline double segment_nearest(vector start, vector end, vector point) {
    vector along = vector_minus(end, start);
    double square = vector_dot(along, along);
    return square > 0 ? clamped(vector_dot(vector_minus(point, start), along) / square, 0, 1) : 0;
}

static inline double segment_distance(vector start, vector end, vector point) {
    vector nearest = vector_mix(start, end, segment_nearest(start, end, point));
    return vector_length(vector_minus(nearest, point));
}

/* Points to the side from which the corners run counter-clockwise. Its length is twice the area. */
static inline vector triangle_normal(const vector corners[3]) {
    return vector_cross(vector_minus(corners[1], corners[0]), vector_minus(corners[2], corners[0]));
}

static inline vector triangle_point(const vector corners[3], const double weights[3]) {
    vector sum = vector_add(vector_scale(corners[0], weights[0]), corners[1], weights[1]);
    return vector_add(sum, corners[2], weights[2]);
}

/* How far a value lies outside the range of three others. */
static inline double gap_to_range(double value, double a, double b, double c) {
    return value - clamped(value, lesser(lesser(a, b), c), greater(greater(a, b), c));
}

/* The distance to the triangle's bounding box, which is a quick lower bound of that to itself. */
static inline double triangle_box_distance(const vector corners[3], vector point) {
    return vector_length((vector){gap_to_range(point.x, corners[0].x, corners[1].x, corners[2].x),
                                  gap_to_range(point.y, corners[0].y, corners[1].y, corners[2].y),
                                  gap_to_range(point.z, corners[0].z, corners[1].z, corners[2].z)});
}

/* How fast each corner's barycentric weight grows along each axis; zero if there is no area. */
void triangle_gradients(const vector corners[3], vector gradients[3]);
/* The barycentric weights of the triangle's nearest point. Returns the distance to that point. */
double triangle_nearest(const vector corners[3], vector point, double weights[3]);
