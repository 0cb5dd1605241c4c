/* Within `veneer bake`: what --json prints. */
#pragma once

#include "bake/commands/job.h"

/* Keeps a sample of one set's rays in `set->rays`: some from all over the map, and more from the
 * texels that missed. `misses` is the set's BAKE_MISSES map. */
void bake_describe_rays(const bake_job *job, const set_layout *laid, const image *misses,
                        set_job *set);
/* Prints the files, the low-poly's parts and those rays. */
void bake_describe(const bake_job *job);
