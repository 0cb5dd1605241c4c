/* Files that are dropped on the window, but not on a control that takes them. */
#pragma once

#include "viewer/viewer.h"

void drop_file(viewer *view, const char *path);
/* The answers to the question whether to add the models that were dropped on the picture. */
action_function drops_add_models;
void drops_forget_models(viewer *view);
