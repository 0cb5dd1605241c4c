/* How well the two sides of a mesh's seams agree, under each way of reading a map. */
#pragma once

#include "atlas/atlas.h"
#include "normalmap/encoding.h"

/* A spot on a seam. */
typedef struct seam_probe {
    float places[2][2]; /* on each side, in texels */
    /* Between the sides' normals, for each basis with green as OpenGL's and as DirectX's. All are
     * the same for an object-space map. */
    float degrees[BASIS_COUNT][2];
    float crease_degrees; /* between the mesh's own normals */
} seam_probe;

typedef struct seam_fit {
    ARRAY(seam_probe) probes; /* free `items` when done */
    double green_score;       /* as in green.h */
    /* The rest is from seams_compare_bases. */
    double degrees[BASIS_COUNT]; /* mean */
    map_basis basis;             /* BASIS_FILE unless another fits clearly better */
} seam_fit;

seam_fit seams_probe(const image *picture, const atlas *layout, map_kind kind,
                     map_encoding encoding);
void seams_compare_bases(seam_fit *fit, bool directx);

typedef struct seam_error {
    double mean, median; /* degrees */
} seam_error;

/* As Veneer would draw the map with green read one way. There must be probes. */
seam_error seams_error(const seam_fit *fit, bool directx);
