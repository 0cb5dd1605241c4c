#include "normalmap/reading.h"

vector reading_sample(const map_reading *map, const facet *triangle, const double weights[3]) {
    double x = -0.5, y = -0.5;
    for (int i = 0; i < 3; i++) {
        x += weights[i] * triangle->corners[i][0];
        y += weights[i] * triangle->corners[i][1];
    }
    vector sum = {0};
    for (int i = 0; i < 4; i++) {
        int column = (int)floor(x) + (i & 1), row = (int)floor(y) + (i >> 1);
        vector direction =
            encoding_direction(map->encoding, map->picture, wrap_around(column, map->layout->width),
                               wrap_around(row, map->layout->height));
        if (direction.z <= 0)
            return (vector){0};
        sum = vector_add(sum, direction, (1 - fabs(x - column)) * (1 - fabs(y - row)));
    }
    return sum;
}
