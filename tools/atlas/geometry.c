#include "atlas/geometry.h"

void triangle_gradients(const vector corners[3], vector gradients[3]) {
    vector normal = triangle_normal(corners);
    double square = vector_dot(normal, normal);
    normal = vector_scale(normal, square > 0 ? 1 / square : 0);
    for (int i = 0; i < 3; i++)
        gradients[i] =
            vector_cross(normal, vector_minus(corners[(i + 2) % 3], corners[(i + 1) % 3]));
}

double triangle_nearest(const vector corners[3], vector point, double weights[3]) {
    vector gradients[3];
    triangle_gradients(corners, gradients);
    double projected[3];
    bool inside = true;
    for (int i = 0; i < 3; i++) {
        projected[i] = vector_dot(gradients[i], vector_minus(point, corners[(i + 1) % 3]));
        weights[i] = projected[i];
        inside &= projected[i] > 0;
    }
    if (inside)
        return vector_length(vector_minus(triangle_point(corners, weights), point));

    /* The nearest point is on an edge that the point lies beyond. */
    double least = INFINITY;
    for (int opposite = 0; opposite < 3; opposite++) {
        if (projected[opposite] > 0)
            continue;
        int start = (opposite + 1) % 3, end = (opposite + 2) % 3;
        double share = segment_nearest(corners[start], corners[end], point);
        vector away = vector_minus(vector_mix(corners[start], corners[end], share), point);
        if (vector_dot(away, away) < least) {
            least = vector_dot(away, away);
            weights[opposite] = 0;
            weights[start] = 1 - share;
            weights[end] = share;
        }
    }
    return sqrt(least);
}
