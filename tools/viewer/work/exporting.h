/* What the Export panel does. It runs `veneer export` or `veneer render` on the scene as it is
 * shown, with its unsaved edits and all that is being tried. */
#pragma once

#include "viewer/work/workbench.h"

/* The choices for a picture's size, ending with NULL. */
extern const char *const picture_size_names[];

/* Makes up a name for the output, after the scene. */
void exporting_name_output(viewer *view);
/* For these two, `name` is the file that was chosen. */
action_function exporting_set_output, exporting_save_picture;
action_function exporting_start;
