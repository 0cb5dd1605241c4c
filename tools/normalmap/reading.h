/* A map on its mesh, and the channel flips that it might need. */
#pragma once

#include "atlas/atlas.h"
#include "normalmap/encoding.h"

typedef struct map_reading {
    const image *picture;
    const atlas *layout; /* never a tiled one */
    map_kind kind;
    map_encoding encoding;
    map_axes axes; /* of an object-space map */
} map_reading;

/* The stored direction at a point of a facet, filtered bilinearly. It is zero next to a texel that
 * is blank or that faces backward. */
vector reading_sample(const map_reading *map, const facet *triangle, const double weights[3]);

/* A bit for each channel that points the opposite way from OpenGL's. */
typedef enum map_flips { FLIP_NONE, FLIP_GREEN, FLIP_RED, FLIP_BOTH, FLIP_COUNT } map_flips;

static inline vector flipped(vector normal, map_flips flips) {
    return (vector){flips & FLIP_RED ? -normal.x : normal.x,
                    flips & FLIP_GREEN ? -normal.y : normal.y, normal.z};
}

/* The object-space normal that a stored direction gives under each of the flips. */
static inline void normals_for_flips(const frame *axes, vector stored, vector normals[FLIP_COUNT]) {
    vector along_normal = vector_scale(axes->normal, stored.z);
    for (map_flips flips = 0; flips < FLIP_COUNT; flips++) {
        vector tilt = flipped(stored, flips);
        normals[flips] = vector_unit(
            vector_add(vector_add(along_normal, axes->tangent, tilt.x), axes->bitangent, tilt.y));
    }
}

/* The flips of each chart (UV island) of the mesh. */
typedef struct chart_flips {
    map_flips all;
    const bool *directx; /* for each chart, whether its green is flipped as well; or NULL */
} chart_flips;

static inline map_flips flips_of(chart_flips flips, uint32_t chart) {
    return flips.all ^ (flips.directx && flips.directx[chart] ? FLIP_GREEN : FLIP_NONE);
}

/* The flips that turn every bump into a dent, and every dent into a bump. */
static inline chart_flips flips_inverted(chart_flips flips) {
    return (chart_flips){flips.all ^ FLIP_BOTH, flips.directx};
}

static inline double degrees_between(vector a, vector b) {
    vector across = vector_cross(a, b);
    return atan2(sqrt(vector_dot(across, across)), vector_dot(a, b)) * 180 / M_PI;
}

/* The angle that a small difference between two unit vectors stands for. */
static inline double degrees_of(vector difference) {
    return sqrt(vector_dot(difference, difference)) * 180 / M_PI;
}
