/* How a map's normals lie against the mesh's flat faces.
 *
 * A high-poly follows its low-poly, so over a triangle its normals average to the triangle's own.
 * Where interpolated normals lean away from that, a bake leans them back. */
#pragma once

#include "normalmap/reading.h"

typedef struct face_probe {
    uint32_t chart;
    bool resmoothed; /* its normals would differ if no edge were hard */
    /* From the face's normal to the mean of the map's, and the mean from it to each of them. */
    float net_degrees[SMOOTHING_SOFT + 1][FLIP_COUNT], mean_degrees[SMOOTHING_SOFT + 1][FLIP_COUNT];
} face_probe;

typedef ARRAY(face_probe) face_probes;

/* Free `items` when done. */
face_probes faces_probe(const map_reading *map);

/* The evidence that the map, read so, leans those normals back to the faces: a score in standard
 * deviations of chance, negative if its inverse does, and zero where that is not clear. */
double faces_restored(const face_probes *probes, mesh_smoothing normals, chart_flips flips);
/* Whether it clearly does that better with no edge hard. */
bool faces_prefer_smooth(const face_probes *probes, chart_flips flips);
