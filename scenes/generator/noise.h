/* Repeatable noise, and the little arithmetic that patterns are made of. */
#pragma once

#include <math.h>

/* A point or a linear colour. The fourth lane is zero. */
typedef float triple __attribute__((vector_size(16)));

static inline float dot(triple a, triple b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static inline triple unit(triple v) {
    return v / sqrtf(dot(v, v));
}

static inline triple mix(triple a, triple b, float share) {
    return a + (b - a) * share;
}

/* Rises smoothly from 0 at `from` to 1 at `to`, which may be the smaller. */
static inline float ramp(float from, float to, float value) {
    float t = fminf(fmaxf((value - from) / (to - from), 0), 1);
    return t * t * (3 - 2 * t);
}

/* From 0 to 1. */
float noise_hash(int x, int y, int z);
/* About -1 to 1, with features of size 1 and finer. It repeats every `period` along X and Y. */
float noise_clouds(triple at, int period, int octaves);

/* A part of the unit sphere, which is divided among scattered points. */
typedef struct cell {
    float random; /* from 0 to 1, the same all over a cell */
    float inset;  /* the distance to its wall, with the corners rounded */
} cell;

cell noise_cell(triple direction);
