/* How well the normals on the two sides of a mesh's seams agree, under each flip and each tangent
 * basis. A seam is an edge that is cut in the UVs, or hard, or both. */
#pragma once

#include "normalmap/reading.h"

/* A point on a seam. */
typedef struct seam_probe {
    float places[2][2]; /* on each side, in texels */
    float share;        /* of the model's surface that this probe stands for */
    uint32_t charts[2];
    /* Each side's normal. For an object-space map, the basis and the flips make no difference. */
    float normals[2][BASIS_COUNT][FLIP_COUNT][3];
    float faces[2][3];    /* the normals of the two facets */
    float crease_degrees; /* between the mesh's normals; zero unless the edge is hard */
    float blur_degrees;   /* how much the relief changes between the nearest texels and the seam */
    bool cut;             /* the UVs differ */
    bool sharp;           /* the high-poly has an edge here too, so the sides need not agree */
} seam_probe;

typedef ARRAY(seam_probe) seam_probes;

/* Free `items` when done. */
seam_probes seams_probe(const map_reading *map);
/* The angle between the normals of the two sides. */
double seam_degrees(const seam_probe *probe, map_basis basis, chart_flips flips);
/* The part of that angle that no sharp edge of the high-poly could explain. */
double seam_gap_degrees(const seam_probe *probe, chart_flips flips);

/* A score as in green.h, from which green closes the seams better. */
double seams_green_score(const seam_probes *probes);

/* Over the probes that are not sharp. */
typedef struct seam_error {
    size_t count;
    double mean, median; /* in degrees */
    double open_share;   /* the share of the seams that stay clearly apart */
    double open_area;    /* the share of the model's surface that lies along those */
} seam_error;

seam_error seams_error(const seam_probes *probes, map_basis basis, chart_flips flips);
/* BASIS_FILE unless another basis closes the seams clearly better. */
map_basis seams_best_basis(const seam_probes *probes, chart_flips flips);
/* The gap at the cuts in the UVs, divided by what it would be if the map had nothing to do with the
 * mesh. It is near 0 for a bake on its own mesh, and near 1 for any other picture. */
double seams_disorder(const seam_probes *probes, chart_flips flips);
