#include "normalmap/glance.h"

#include <math.h>

enum { GRID = 32 };

glance_kind normalmap_glance(const image *picture) {
    int grey = 0, unit = 0, upward = 0, count = GRID * GRID;
    for (int i = 0; i < count; i++) {
        float c[4];
        image_get(picture, i % GRID * picture->width / GRID, i / GRID * picture->height / GRID, c);
        float x = c[0] * 2 - 1, y = c[1] * 2 - 1, z = c[2] * 2 - 1;
        grey += fabsf(x - y) < 0.03f && fabsf(y - z) < 0.03f;
        unit += fabsf(x * x + y * y + z * z - 1) < 0.2f;
        upward += z > 0.5f && z > fabsf(x) && z > fabsf(y);
    }
    if (grey > count * 0.98)
        return GLANCE_GREY;
    return unit > count / 2 && upward > count / 2 ? GLANCE_TANGENT : GLANCE_UNSURE;
}

bool normalmap_misused(const image *picture, const map_use *use, veneer_error *warning) {
    if (normalmap_glance(picture) != GLANCE_GREY)
        return false;
    error_set(warning, VENEER_BAD_INPUT, "%s: is grey, so it is not a normal map", use->label);
    return true;
}
