/* A whole model as one mesh. */
#pragma once

#include "model/model.h"

typedef struct material_use {
    double area;  /* in the world */
    double scale; /* from a mesh that has the material to the world */
} material_use;

/* Puts every instance of every part where its node has it, and welds them across UV seams and
 * materials. The mesh has only positions and indices. For a model that is `recentred`, it leaves
 * out the root's translation. `uses` has a zeroed item for each material. */
bool gather_model(const model *source, mesh *whole, material_use *uses, veneer_error *error);
