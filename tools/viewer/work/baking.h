/* What the Bake panel does. It runs `veneer bake`, and puts the result on the model in the scene.
 */
#pragma once

#include "viewer/work/workbench.h"

/* Goes back to the defaults, and guesses the two models from what the scene shows. The form stays
 * as it is if the scene is just its low-poly. */
void baking_reset(viewer *view);
void baking_free(bake_form *form);

/* For each of these, `name` is the file that was chosen. */
action_function baking_set_low, baking_set_high, baking_set_cage, baking_set_output;
/* Makes up a name for the output, after the low-poly. */
void baking_name_output(viewer *view);

action_function baking_start;
/* Starts another bake if a file or a setting has changed since the last one. */
void baking_update(viewer *view);
