/* The vertex normals that a mesh would have with other hard edges. A map that was baked for one of
 * these sets fits that set better than it fits the mesh's own normals. */
#pragma once

#include "atlas/atlas.h"

typedef enum normal_set {
    NORMALS_OWN,
    NORMALS_SMOOTH,   /* no edge is hard */
    NORMALS_BY_ANGLE, /* only steep edges are hard, such as the rims of a drum */
    NORMALS_FLAT,     /* every edge is hard */
    NORMAL_SET_COUNT
} normal_set;

/* For each corner of each facet. */
typedef struct other_normals {
    const atlas *layout;
    float (*smooth)[3], (*by_angle)[3];
} other_normals;

/* Free them either way. */
bool other_normals_make(const atlas *layout, other_normals *made, veneer_error *error);
void other_normals_free(other_normals *normals);

/* A facet's tangents and normals under each set. The tangents of the sets other than its own are
 * close to MikkTSpace's, but are not averaged with those of neighbouring facets. */
typedef struct facet_frames {
    const facet *triangle;
    float tangents[NORMAL_SET_COUNT][3][3], normals[NORMAL_SET_COUNT][3][3];
} facet_frames;

void facet_frames_make(const other_normals *normals, const facet *triangle, facet_frames *made);
frame facet_frames_at(const facet_frames *frames, normal_set set, const double weights[3]);
