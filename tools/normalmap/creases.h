/* What a map does across the mesh's edges.
 *
 * Interpolated normals bend at every edge, and jump at a hard one. A bake of a smooth surface holds
 * the opposite bends and jumps, so that they cancel. That shows which way its channels point, even
 * where bumps and dents look alike, and which normals it was baked for. */
#pragma once

#include "normalmap/reading.h"
#include "normalmap/tally.h"

/* The normal on one side of a spot on an edge. */
typedef struct crease_side {
    float at_edge[3], slope[3]; /* the slope is for one step away from the edge */
} crease_side;

typedef struct crease_probe {
    const shared_edge *edge;
    float place[2]; /* on the first side, in texels */
    uint32_t charts[2];
    float faces[2][3]; /* the facets' own normals */
    crease_side sides[2][SMOOTHING_COUNT][FLIP_COUNT];
} crease_probe;

typedef ARRAY(crease_probe) crease_probes;

/* Free `items` when done. */
crease_probes creases_probe(const map_reading *map);

/* The evidence that the map, read so, cancels the creases of those normals: a score in standard
 * deviations of chance, negative if its inverse does, and zero where that is not clear. */
double creases_bends_cancel(const crease_probes *probes, mesh_smoothing normals, chart_flips flips);
double creases_jumps_cancel(const crease_probes *probes, chart_flips flips);

/* Whether the map jumps at a smooth edge as if it were hard. */
bool crease_wants_hard(const crease_probe *probe, chart_flips flips);
/* The share of the smooth edges, by their angles, of which that is so; zero if chance could explain
 * it. */
double creases_want_hard(const crease_probes *probes, chart_flips flips);

/* Of the hard edges. */
typedef struct crease_summary {
    double degrees; /* the mean angle between their faces */
    double open;    /* the share across which the normals stay apart */
} crease_summary;

crease_summary creases_summarize(const crease_probes *probes, chart_flips flips);
