/* A whole model as one mesh. */
#pragma once

#include "model/model.h"

/* Puts every instance of every part where its node has it, and welds them across UV seams and
 * materials. The mesh has only positions and indices. For a model that is `recentred`, it leaves
 * out the root's translation. `material_areas` has room for each material, and is added to. */
bool gather_model(const model *source, mesh *whole, double *material_areas, veneer_error *error);
