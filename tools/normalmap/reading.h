/* A map on its mesh, and the ways that it might have to be read. */
#pragma once

#include "atlas/atlas.h"
#include "normalmap/encoding.h"

typedef struct map_reading {
    const image *picture;
    const atlas *layout; /* not tiled */
    map_kind kind;
    map_encoding encoding;
    map_axes axes; /* of an object-space map */
} map_reading;

/* The stored direction at a point of a facet, filtered; zero near a blank or backward texel. */
vector reading_sample(const map_reading *map, const facet *triangle, const double weights[3]);

/* Bits for the channels that point the other way from OpenGL's. */
typedef enum map_flips { FLIP_NONE, FLIP_GREEN, FLIP_RED, FLIP_BOTH, FLIP_COUNT } map_flips;

static inline vector flipped(vector normal, map_flips flips) {
    return (vector){flips & FLIP_RED ? -normal.x : normal.x,
                    flips & FLIP_GREEN ? -normal.y : normal.y, normal.z};
}

/* The flips of each of the layout's charts. */
typedef struct chart_flips {
    map_flips all;
    const bool *directx; /* for each chart, whether its green is flipped besides; or NULL */
} chart_flips;

static inline map_flips flips_of(chart_flips flips, uint32_t chart) {
    return flips.all ^ (flips.directx && flips.directx[chart] ? FLIP_GREEN : FLIP_NONE);
}

/* The same with bumps and dents exchanged. */
static inline chart_flips flips_inverted(chart_flips flips) {
    return (chart_flips){flips.all ^ FLIP_BOTH, flips.directx};
}

static inline double degrees_between(vector a, vector b) {
    vector across = vector_cross(a, b);
    return atan2(sqrt(vector_dot(across, across)), vector_dot(a, b)) * 180 / M_PI;
}

/* Of a small difference between unit vectors. */
static inline double degrees_of(vector difference) {
    return sqrt(vector_dot(difference, difference)) * 180 / M_PI;
}
