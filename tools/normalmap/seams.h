/* How well the two sides of a mesh's seams agree, under each way of reading a map. */
#pragma once

#include "normalmap/reading.h"

/* A spot on a seam. */
typedef struct seam_probe {
    float places[2][2]; /* on each side, in texels */
    uint32_t charts[2];
    /* Each side's normal. All ways of reading an object-space map are the same. */
    float normals[2][BASIS_COUNT][FLIP_COUNT][3];
    float faces[2][3];    /* the facets' own normals */
    float crease_degrees; /* between the mesh's normals; zero unless the edge is hard */
    float blur_degrees;   /* how far the relief changes in the texel or so that is extrapolated */
    bool cut;             /* the UVs differ */
    bool sharp;           /* the high-poly has an edge here too, so the sides need not agree */
} seam_probe;

typedef ARRAY(seam_probe) seam_probes;

/* Free `items` when done. */
seam_probes seams_probe(const map_reading *map);
/* Between the sides' normals. */
double seam_degrees(const seam_probe *probe, map_basis basis, chart_flips flips);

/* The same, less what an edge of the high-poly explains. Its bevel may be too narrow for the map,
 * so that the sides differ by any part of the angle between their faces. */
double seam_gap_degrees(const seam_probe *probe, chart_flips flips);

/* As in green.h. */
double seams_green_score(const seam_probes *probes);

typedef struct seam_error {
    double mean, median; /* degrees */
    double unexplained;  /* the share whose gap is many degrees more than its blur */
    size_t count;        /* of the probes that are not sharp */
} seam_error;

seam_error seams_error(const seam_probes *probes, map_basis basis, chart_flips flips);
/* BASIS_FILE unless another closes the seams clearly better. */
map_basis seams_best_basis(const seam_probes *probes, chart_flips flips);
/* The gap at the cuts in the UVs, over what it would be if the map had nothing to do with the
 * mesh: near 0 for a bake on its own mesh, and near 1 for any other picture. */
double seams_disorder(const seam_probes *probes, chart_flips flips);
