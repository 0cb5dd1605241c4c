/* Baking the sheets of a plan, each at the size that suits it. */
#pragma once

#include "export/accuracy.h"
#include "export/plan.h"

typedef struct baked_sheet {
    baked_maps maps;
    texture_desc placement; /* with no file */
    raster_size size;       /* zero for a constant sheet */
    accuracy measured;
} baked_sheet;

/* The side of a map whose size nothing else settles. It is smaller if the plan has many sheets. */
int sheet_default_side(const material_plan *plan);

/* The plan's meshes must have been written. `size` is the width and height that the user asked for,
 * or zeros. Free the maps either way. */
bool sheet_bake(const material_plan *plan, uint32_t index, const int size[2], baked_sheet *baked,
                veneer_error *error);
