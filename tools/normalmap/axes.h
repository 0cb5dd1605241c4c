/* Which channel of an object-space map holds which axis, from the mesh's own normals. */
#pragma once

#include "atlas/atlas.h"
#include "normalmap/encoding.h"

typedef struct axes_fit {
    map_axes axes; /* the best of the 48 possible ones */
    bool sure;     /* those axes match the mesh's normals, and no others come close */
    /* The mean cosine between the map and the mesh's normals: with those axes, and if the map is
     * read as a tangent-space one. The second ignores the sign of Z. */
    double agreement, tangent_agreement;
} axes_fit;

axes_fit axes_find(const image *picture, const atlas *layout, map_encoding encoding);
