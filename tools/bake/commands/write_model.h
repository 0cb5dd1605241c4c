/* Within `veneer bake`: writing the low-poly as glTF, wearing its maps. */
#pragma once

#include "bake/commands/job.h"

/* Chooses the maps unless --map did, and checks that the file can be written. */
bool bake_model_plan(bake_job *job, veneer_error *error);
/* Encodes one set's maps as a material. Safe on any thread. */
bool bake_model_keep_maps(const bake_job *job, size_t set, const bake_result *result,
                          veneer_error *error);
/* Changes the low-poly's materials, and stages it. */
bool bake_model_stage(bake_job *job, veneer_error *error);
