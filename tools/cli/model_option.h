/* Models that an option names, such as --mesh and --low. */
#pragma once

#include "model/model.h"

/* A model file, which is then protected from outputs, or the name of a shape. Safe on any thread.
 */
model *model_option_load(const char *value, veneer_error *error);
/* Refuses a --material that the model does not have. Accepts NULL. */
bool model_option_check_material(const model *loaded, const char *material, const char *path,
                                 veneer_error *error);
