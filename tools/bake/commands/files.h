/* Within `veneer bake`: naming and writing the image files. */
#pragma once

#include "bake/commands/job.h"

/* Names each set's files, and checks that they can be written. A file has the request's own name if
 * that is enough. Otherwise it is STEM_MATERIAL_MAP.UDIM.EXTENSION, with the parts that are needed.
 */
bool bake_files_plan(bake_job *job, veneer_error *error);
/* Stages one set's maps. Safe on any thread. */
bool bake_files_stage(const bake_job *job, const set_job *set, const bake_result *result,
                      veneer_error *error);
