/* Making a model from triangles that the embedding program supplies. */
#pragma once

#include "model/model.h"

/* Checks the triangles, and copies them into a model with one node and one part. Errors begin with
 * the name. */
model *model_from_data(const char *name, const veneer_mesh_data *data, veneer_error *error);
