/* One mesh to unwrap. */
#pragma once

#include "base/affine.h"
#include "mesh/mesh.h"

typedef struct unwrap_part {
    /* Changed in place. Triangles and their corners keep their order. Vertices are split along the
     * seams with all their attributes, `rows` included, and unused ones are dropped. Tangents are
     * freed, since they belong to the old UVs. An edge where the normals differ becomes a seam,
     * except for the shallow edges of a dense mesh that is flat shaded all over. */
    mesh *triangles;
    const affine *world_from_local; /* or NULL; parts get texels by their size in the world */
    uint32_t
        *sources; /* is set to the old vertex that each new vertex copies; free it either way */
} unwrap_part;
