/* Showing a finished bake: its maps on the model in the scene, and its rays over the picture. */
#pragma once

#include "viewer/work/workbench.h"

/* `json` is what `veneer bake --json` printed. This edits the scene, and fills in the form's
 * `result`, `parts` and `rays`. */
void bake_result_show(viewer *view, const char *json);
/* Draws the rays that the form asks for, while the Bake panel is open. */
void bake_result_draw_rays(viewer *view);
