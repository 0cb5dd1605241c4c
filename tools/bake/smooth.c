#include "bake/smooth.h"

#include "base/memory.h"
#include "mesh/mesh.h"

#include <string.h>

bool smooth_normals(float (*positions)[3], uint32_t count, const bool *quads, float (*normals)[3],
                    veneer_error *error) {
    mesh bare = {.vertex_count = count,
                 .index_count = count,
                 .indices = memory_try(count, sizeof(uint32_t), error),
                 .positions = memory_try(count, sizeof *positions, error),
                 .quads = memory_try(count / 3, sizeof(bool), error)};
    bool made = bare.indices && bare.positions && bare.quads;
    for (uint32_t i = 0; made && i < count; i++) {
        bare.indices[i] = i;
        bare.quads[i / 3] = quads && quads[i / 3];
        memcpy(bare.positions[i], positions[i], sizeof *positions);
    }
    made = made && mesh_make_normals(&bare, true, error);
    for (uint32_t i = 0; made && i < count; i++)
        memcpy(normals[i], bare.normals[bare.indices[i]], sizeof *normals);
    mesh_free(&bare);
    return made;
}
