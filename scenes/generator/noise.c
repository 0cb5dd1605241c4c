#include "noise.h"

#include <stdint.h>

float noise_hash(int x, int y, int z) {
    uint32_t bits =
        (uint32_t)x * 0x9e3779b1u + (uint32_t)y * 0x85ebca77u + (uint32_t)z * 0xc2b2ae3du;
    for (int round = 0; round < 3; round++)
        bits = (bits ^ bits >> 15) * 0x2c1b3c6du + 1;
    return (bits >> 8) / 16777216.0f;
}

static float value_noise(triple at, int period, int seed) {
    int low[3];
    float share[3];
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = (int)floorf(at[axis]);
        share[axis] = ramp(0, 1, at[axis] - low[axis]);
    }
    float sum = 0;
    for (int corner = 0; corner < 8; corner++) {
        int place[3];
        float weight = 1;
        for (int axis = 0; axis < 3; axis++) {
            int upper = corner >> axis & 1;
            place[axis] = ((low[axis] + upper) % period + period) % period;
            weight *= upper ? share[axis] : 1 - share[axis];
        }
        sum += weight * noise_hash(place[0], place[1], place[2] + 1000 * seed);
    }
    return 2 * sum - 1;
}

float noise_clouds(triple at, int period, int octaves) {
    float sum = 0;
    for (int octave = 0; octave < octaves; octave++) {
        float scale = (float)(1 << octave);
        sum += value_noise(at * scale, period << octave, octave) / scale;
    }
    return sum;
}

enum { CELL_COUNT = 130 };

/* A Fibonacci spiral, shaken. */
static triple cell_centre(int index) {
    float y = 1 - (2 * index + 1.0f) / CELL_COUNT, turn = 2.3999632f * index;
    triple even = {sqrtf(1 - y * y) * cosf(turn), y, sqrtf(1 - y * y) * sinf(turn)};
    triple shake = {noise_hash(index, 0, 1), noise_hash(index, 0, 2), noise_hash(index, 0, 3)};
    return unit(even + 0.2f * (shake - (triple){0.5f, 0.5f, 0.5f}));
}

cell noise_cell(triple direction) {
    static _Thread_local triple centres[CELL_COUNT];
    if (dot(centres[0], centres[0]) == 0)
        for (int i = 0; i < CELL_COUNT; i++)
            centres[i] = cell_centre(i);

    int own = 0;
    for (int i = 1; i < CELL_COUNT; i++)
        if (dot(direction, centres[i]) > dot(direction, centres[own]))
            own = i;
    /* A soft minimum over the walls. */
    const float softness = 0.014f;
    float sum = 0;
    for (int i = 0; i < CELL_COUNT; i++)
        if (i != own && dot(direction, centres[i]) > 0.85f)
            sum += expf(-dot(direction, unit(centres[own] - centres[i])) / softness);
    return (cell){noise_hash(own, 7, 7), -softness * logf(sum)};
}
