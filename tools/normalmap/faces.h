/* How a map's normals compare with the mesh's flat faces.
 *
 * A high-poly follows its low-poly, so over a triangle its normals average to the triangle's own
 * normal. Where the interpolated vertex normals lean away from that, a bake leans them back. */
#pragma once

#include "normalmap/reading.h"
#include "normalmap/smoothing.h"

/* One triangle, under each set of vertex normals and each flip of the map. */
typedef struct face_probe {
    uint32_t chart;
    float share; /* of the model's surface that this probe stands for */
    /* The largest angle between a vertex normal of each set and the mesh's own. */
    float change_degrees[NORMAL_SET_COUNT];
    /* The angle from the face's normal to the mean of the mapped normals. */
    float net_degrees[NORMAL_SET_COUNT][FLIP_COUNT];
    /* The mean angle from the face's normal to each of the mapped normals. */
    float mean_degrees[NORMAL_SET_COUNT][FLIP_COUNT];
} face_probe;

typedef ARRAY(face_probe) face_probes;

/* Free `items` when done. */
face_probes faces_probe(const map_reading *map, const other_normals *normals);

/* The evidence that the map, with these flips, leans that set of normals back to the faces. It is a
 * z-score, which is negative if the inverted map does so, and zero if neither clearly does. */
double faces_restored_score(const face_probes *probes, normal_set set, chart_flips flips);
/* That z-score for the mesh's own normals, even if it is too weak to be clear. */
double faces_restored_hint(const face_probes *probes, chart_flips flips);
/* Whether the map clearly restores the faces better if no edge is hard. */
bool faces_prefer_smooth(const face_probes *probes, chart_flips flips);
/* The mean of `net_degrees` over the surface. */
double faces_error_degrees(const face_probes *probes, normal_set set, chart_flips flips);
/* The share of the surface whose shading that set of normals would visibly change. */
double faces_changed_share(const face_probes *probes, normal_set set);
