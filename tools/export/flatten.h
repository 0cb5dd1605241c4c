/* A scene, with the meshes and materials that it is exported with, as one model. */
#pragma once

#include "export/surfaces.h"

/* Every surface must have its material. The model borrows from the list, so free it with
 * flat_model_free and not with model_free. */
model flat_model_make(surface_list *list);
void flat_model_free(model *flat);
