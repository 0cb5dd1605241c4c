/* What the Reduce panel does. It runs `veneer reduce` on one model of the scene, and puts the
 * result in that model's place. */
#pragma once

#include "viewer/work/workbench.h"

void reducing_reset(reduce_form *form);
/* The name of the model that would be reduced, or NULL if the scene has none. If the current model
 * is the last result, this is the model that it was made from. It also names the output after that
 * model, if the form was for another. */
const char *reducing_follow_selection(viewer *view);
/* `name` is the file that was chosen. */
action_function reducing_set_output;
action_function reducing_start;
