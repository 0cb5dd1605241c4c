/* Puts the low-poly and its materials together as glTF. */
#pragma once

#include "gltf_write/gltf_write.h"
#include "reduce/commands/material_plan.h"

typedef struct assembly {
    const char *name;
    const mesh *low;
    affine world_from_low;
    const material_plan *plan;
    const uint32_t *source_materials; /* for each of the low-poly's triangles, or VENEER_NONE */
} assembly;

/* One node, with a part for each finish that some triangle has. Free `files` either way. */
bool assemble_gltf(const assembly *pieces, const char *path, gltf_files *files,
                   veneer_error *error);
