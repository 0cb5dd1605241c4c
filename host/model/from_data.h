/* A model of the embedding program's own triangles. */
#pragma once

#include "model/model.h"

/* Checks and copies them, as one node with one part. Errors begin with the name. */
model *model_from_data(const char *name, const veneer_mesh_data *data, veneer_error *error);
