/* A weighted sum of squared distances to planes (Garland and Heckbert, "Surface Simplification
 * Using Quadric Error Metrics", 1997). At a point p it is p'Ap - 2 b'p + c. */
#pragma once

#include "mesh/vector.h"

typedef struct quadric {
    double xx, yy, zz, xy, xz, yz; /* A, which is symmetric */
    vector b;
    double c;
} quadric;

/* The plane holds the points whose dot product with the unit `normal` is `offset`. */
static inline quadric quadric_of_plane(vector normal, double offset, double weight) {
    vector scaled = vector_scale(normal, weight);
    return (quadric){scaled.x * normal.x,          scaled.y * normal.y,     scaled.z * normal.z,
                     scaled.x * normal.y,          scaled.x * normal.z,     scaled.y * normal.z,
                     vector_scale(scaled, offset), weight * offset * offset};
}

static inline quadric quadric_sum(quadric p, quadric q) {
    return (quadric){p.xx + q.xx,
                     p.yy + q.yy,
                     p.zz + q.zz,
                     p.xy + q.xy,
                     p.xz + q.xz,
                     p.yz + q.yz,
                     vector_add(p.b, q.b, 1),
                     p.c + q.c};
}

static inline quadric quadric_scale(quadric q, double factor) {
    return (quadric){q.xx * factor,
                     q.yy * factor,
                     q.zz * factor,
                     q.xy * factor,
                     q.xz * factor,
                     q.yz * factor,
                     vector_scale(q.b, factor),
                     q.c * factor};
}

/* The sum of the planes' weights. */
static inline double quadric_weight(const quadric *q) {
    return q->xx + q->yy + q->zz;
}

static inline vector quadric_multiply(const quadric *q, vector p) {
    return (vector){q->xx * p.x + q->xy * p.y + q->xz * p.z,
                    q->xy * p.x + q->yy * p.y + q->yz * p.z,
                    q->xz * p.x + q->yz * p.y + q->zz * p.z};
}

static inline double quadric_error(const quadric *q, vector p) {
    return fabs(vector_dot(p, vector_add(quadric_multiply(q, p), q->b, -2)) + q->c);
}

/* Where the error is least, when a spring also pulls toward `anchor`. The spring settles what the
 * planes leave open, and its `stiffness` is a share of their weight. */
static inline vector quadric_minimum(const quadric *q, vector anchor, double stiffness) {
    double spring = stiffness * quadric_weight(q);
    vector x = {q->xx + spring, q->xy, q->xz}, y = {q->xy, q->yy + spring, q->yz};
    vector z = {q->xz, q->yz, q->zz + spring};
    vector force = vector_minus(q->b, quadric_multiply(q, anchor)), yz = vector_cross(y, z);
    double determinant = vector_dot(x, yz);
    if (!(determinant > 1e-300))
        return anchor;
    vector step = {vector_dot(force, yz), vector_dot(force, vector_cross(z, x)),
                   vector_dot(force, vector_cross(x, y))};
    return vector_add(anchor, step, 1 / determinant);
}
