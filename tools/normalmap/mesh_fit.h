/* How well a map fits the shape of its mesh, and which change would make it fit better. */
#pragma once

#include "normalmap/edges.h"
#include "normalmap/faces.h"

/* Zero is a valid fit that holds no evidence. */
typedef struct mesh_fit {
    face_probes faces;
    edge_probes edges;
} mesh_fit;

mesh_fit mesh_fit_probe(const map_reading *map, const other_normals *normals);
void mesh_fit_free(mesh_fit *fit);

/* One number for how far the mapped normals are from those of a smooth surface that follows the
 * mesh. The map's own detail adds to it, so it serves only to compare candidates. */
double mesh_fit_error(const mesh_fit *fit, normal_set set, chart_flips flips);

/* Whether edges and faces together favour these flips over their inverse. It takes less evidence
 * than mesh_fit_judge does, so it serves only to confirm flips that are likely anyway. */
bool mesh_fit_confirms(const mesh_fit *fit, chart_flips flips);

typedef struct fit_verdict {
    /* A z-score: positive if the map is right with these flips, negative if its inverse is, and
     * zero if the mesh does not tell. */
    double polarity;
    normal_set baked_for;
    double spoiled_share; /* of the surface, if the map was baked for other normals */
} fit_verdict;

/* `flips` are what the pixels suggest. They say only whether red and green agree. */
fit_verdict mesh_fit_judge(const mesh_fit *fit, chart_flips flips);
