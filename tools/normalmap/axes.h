/* Which channel of an object-space map holds which axis, from the mesh's own normals. */
#pragma once

#include "atlas/atlas.h"
#include "normalmap/encoding.h"

typedef struct axes_fit {
    map_axes axes; /* the best of the 48 */
    bool sure;     /* it is near the mesh's normals, and no other is nearly as good */
    /* The mean cosine to the mesh's normals, with those axes and, up or down, as a tangent-space
     * map. */
    double agreement, tangent_agreement;
} axes_fit;

axes_fit axes_find(const image *picture, const atlas *layout, map_encoding encoding);
