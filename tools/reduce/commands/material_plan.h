/* How the source's materials become the low-poly's one material: what needs a map, and what can
 * stay a number. */
#pragma once

#include "bake/desc.h"
#include "base/text.h"

typedef struct material_plan {
    model_material material;     /* with no textures yet */
    bool varies[BAKE_MAP_COUNT]; /* over the source, so that only a map can hold it */
    bool has_occlusion_map;
    bool dropped_layers; /* such as clearcoat, which neither a map nor a number kept */
} material_plan;

/* `material_areas` are those that gather_model measured. With `has_shader`, plugins decide the
 * look, and all of it may vary. */
material_plan material_plan_make(const model *source, const double *material_areas,
                                 bool has_shader);
