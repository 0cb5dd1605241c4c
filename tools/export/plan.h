/* Deciding which maps a material needs, and on which UVs.
 *
 * 1. Surfaces of one shape on which the material looks the same are one `variant`.
 * 2. A variant that looks the same all over needs no map.
 * 3. One that depends only on UVs is baked on a flat square, which serves any mesh and may repeat.
 * 4. Any other is baked on its own mesh. Meshes share a map if their UVs allow it.
 * 5. A mesh whose UVs cannot hold the material is unwrapped. */
#pragma once

#include "export/layout.h"

/* The side of the largest map that is baked unless the user asks for more. */
enum { LARGE_MAP_SIDE = 4096 };

typedef struct variant {
    surface *first;
    const probe *points;
    look *looks;
    uint32_t sheet;
    /* If it was unwrapped: its shape with new UVs, and the shape's vertex for each vertex of that.
     */
    const mesh *unwrapped;
    uint32_t *sources;
} variant;

typedef enum sheet_kind { SHEET_CONSTANT, SHEET_SQUARE, SHEET_MESHES, SHEET_UNWRAPPED } sheet_kind;

/* One set of maps, which becomes one material. */
typedef struct sheet {
    sheet_kind kind;
    uint32_t first_variant;
    uv_square square;   /* for SHEET_SQUARE */
    layout_fault fault; /* for SHEET_UNWRAPPED: why its first mesh needs it */
} sheet;

/* Fill in the fields up to `variants`, and leave the rest zero. */
typedef struct material_plan {
    look_reader reader;
    surface **surfaces; /* that have the material, all on one UDIM tile or on none */
    size_t surface_count;
    bool prefers_plain_uvs; /* to a texture transform */

    ARRAY(variant) variants;
    uint32_t *variant_of; /* for each surface */
    ARRAY(sheet) sheets;
    ARRAY(probe *) probes;
} material_plan;

/* Leaves the unwrapping itself to the caller. Free the plan either way. */
bool plan_make(material_plan *plan, veneer_error *error);
void plan_free(material_plan *plan);

static inline const material_contents *plan_material(const material_plan *plan) {
    const surface_list *list = plan->reader.list;
    return &list->contents.materials[surface_scene_material(list, plan->surfaces[0])];
}
