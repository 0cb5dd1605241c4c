/* How the source's materials become the low-poly's: what needs a map, and what stays a number.
 *
 * All of the low-poly shares one set of maps. What no map holds, such as clearcoat, sheen,
 * transmission and the alpha mode, is a material's finish. The low-poly has a material for each
 * finish that the source has, which is usually just one. */
#pragma once

#include "bake/desc.h"
#include "reduce/gather.h"

typedef struct material_plan {
    model_material shared;       /* the roles that maps can hold, with no textures yet */
    bool varies[BAKE_MAP_COUNT]; /* over the source, so that only a map can hold it */
    bool has_occlusion_map;
    bool sides_unstated; /* by some material, as in a scan, which is then drawn from both sides */
    bool drops_textures; /* of a finish, whose numbers alone are kept */
    model_material *finishes; /* the first is that of the largest material */
    uint32_t finish_count;
    uint32_t *finish_of; /* for each of the source's materials */
} material_plan;

/* With `has_shader`, plugins decide the look, and all of it may vary. The plan is in `pool`. */
material_plan material_plan_make(const model *source, const material_use *uses, bool has_shader,
                                 arena *pool);
/* One finish, together with the shared roles. */
model_material material_plan_complete(const material_plan *plan, uint32_t finish);
