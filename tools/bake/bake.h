/* Baking maps of a high-poly model onto a low-poly model. It needs no OpenGL.
 *
 * For a low-poly whose parts all share one image, one call is enough:
 *
 *     bake_desc desc = {.wanted = {[BAKE_NORMAL] = true, [BAKE_COLOR] = true}};
 *     bake_result result;
 *     bool baked = bake_models(low, high, 2048, 2048, &desc, &result, error);
 *     ... use result.maps[BAKE_NORMAL] and result.maps[BAKE_COLOR] ...
 *     bake_result_free(&result);
 *
 * For more control, take the same steps yourself:
 *
 * 1. projection_begin pairs the models and works out where rays go (projection.h).
 * 2. sets_find divides the low-poly into images, and set_lay_out rasterises one of them (sets.h).
 * 3. materials_load decodes the high-poly's textures (material.h).
 * 4. bake_maps bakes one image's maps. Call it for each set.
 * 5. coverage_missed_shells tells what no ray reached (coverage.h). */
#pragma once

#include "bake/desc.h"

/* The names that `--map` takes, ending with NULL. */
extern const char *const bake_map_names[BAKE_MAP_COUNT + 1];

/* The result is the same on any number of processors. Free it even after a failure. */
bool bake_maps(const bake_desc *desc, bake_result *result, veneer_error *error);

/* Takes all the steps with default settings, for the low-poly's first UV set. It supplies the
 * desc's `rig`, `layout`, `parts` and `materials`, and pads the islands over the whole image. It
 * fails if no ray hits. The models need only nodes, parts with normals, and materials. */
bool bake_models(const model *low, const model *high, int width, int height, const bake_desc *desc,
                 bake_result *result, veneer_error *error);

void bake_result_free(bake_result *result);

/* The MATERIAL_* fields that these maps need, for materials_load. */
unsigned bake_material_fields(const bool wanted[BAKE_MAP_COUNT]);
