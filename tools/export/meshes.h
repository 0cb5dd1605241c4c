/* The meshes that a baked material's surfaces are exported with. */
#pragma once

#include "export/plan.h"

/* Gives each variant of a SHEET_UNWRAPPED its new UVs, for a square map of this size. If
 * `keeps_old_uvs`, the old first set becomes the second. */
bool meshes_unwrap(material_plan *plan, uint32_t sheet_index, int size, bool keeps_old_uvs,
                   veneer_error *error);
/* Sets `written` in each surface: its shape with any new UVs, as the vertex step leaves it. */
bool meshes_write(const material_plan *plan, veneer_error *error);
