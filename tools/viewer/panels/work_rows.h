/* What the Bake, Reduce and Export panels share. */
#pragma once

#include "viewer/viewer.h"

bool work_is_gltf(const char *name);
/* The choice between a model and a folder of images. Returns whether it changed. */
bool work_row_kind(const char *model_label, bool *writes_images);
/* A wide button that calls `start`. It waits while a command runs. */
void work_start_button(viewer *view, const char *label, bool is_ready, action_function *start);
/* The switch that splits the view with the high-poly, if the last result was the model `result`. */
void work_compare_switch(viewer *view, const char *label, const char *result);
/* What the last command said, if this tab started it. */
void work_show_log(const viewer *view);
