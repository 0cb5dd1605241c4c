/* What a map does across the mesh's edges.
 *
 * Interpolated vertex normals bend at every edge, and jump at a hard edge. A bake of a smooth
 * surface holds the opposite bends and jumps, so that the two cancel. That shows which way the
 * map's channels point, even though bumps and dents look alike. It also shows which vertex normals
 * the map was baked for. */
#pragma once

#include "normalmap/reading.h"
#include "normalmap/smoothing.h"

/* The mapped normal on one side of a point on an edge. */
typedef struct edge_side {
    float at_edge[3];
    float slope[3]; /* its change over one step away from the edge */
} edge_side;

typedef struct edge_probe {
    const shared_edge *edge;
    float place[2]; /* on the first side, in texels */
    float share;    /* of the model's surface that this probe stands for */
    uint32_t charts[2];
    float faces[2][3]; /* the normals of the two facets */
    edge_side sides[2][NORMAL_SET_COUNT][FLIP_COUNT];
} edge_probe;

typedef ARRAY(edge_probe) edge_probes;

/* Free `items` when done. */
edge_probes edges_probe(const map_reading *map, const other_normals *normals);

/* The evidence that the map, with these flips, cancels the bends of that set of normals. It is a
 * z-score, which is negative if the inverted map does so, and zero if neither clearly does. */
double edges_bends_score(const edge_probes *probes, normal_set set, chart_flips flips);
/* That z-score for the mesh's own normals, even if it is too weak to be clear. */
double edges_bends_hint(const edge_probes *probes, chart_flips flips);
/* As edges_bends_score, for the jumps at the mesh's hard edges. */
double edges_jumps_score(const edge_probes *probes, chart_flips flips);

/* The mean angle between the mapped normals on the two sides of an edge, weighed by surface area.
 */
double edges_jump_degrees(const edge_probes *probes, normal_set set, chart_flips flips);

/* Whether the map jumps at a smooth edge as if that edge had been hard in the bake. */
bool edge_was_hard(const edge_probe *probe, chart_flips flips);
/* The share of the smooth edges where it does, with each weighed by its angle. It is zero if chance
 * could explain them. */
double edges_were_hard(const edge_probes *probes, chart_flips flips);

/* The share of the model's surface that lies along such edges. */
double edges_were_hard_area(const edge_probes *probes, chart_flips flips);

typedef struct hard_edge_summary {
    double degrees;    /* the mean angle between their faces */
    double open_share; /* the share of them across which the mapped normals stay apart */
    double open_area;  /* the share of the model's surface that lies along those */
} hard_edge_summary;

hard_edge_summary edges_summarize_hard(const edge_probes *probes, chart_flips flips);
