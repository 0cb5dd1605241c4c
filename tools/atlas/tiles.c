#include "atlas/tiles.h"

#include <math.h>

int udim_of_triangle(const mesh *triangles, int uv_set, uint32_t triangle) {
    const float overhang = 0.01f;
    float(*uvs)[2] = triangles->uvs[uv_set], middle[2];
    const uint32_t *corners = &triangles->indices[3 * (size_t)triangle];
    for (int axis = 0; axis < 2; axis++) {
        middle[axis] = (uvs[corners[0]][axis] + uvs[corners[1]][axis] + uvs[corners[2]][axis]) / 3;
        middle[axis] = middle[axis] > -overhang ? fmaxf(middle[axis], 0) : middle[axis];
        for (int i = 0; i < 3; i++)
            if (fabsf(uvs[corners[i]][axis] - floorf(middle[axis]) - 0.5f) > 0.5f + overhang)
                return 0;
    }
    return udim_number_at(middle[0], middle[1]);
}
