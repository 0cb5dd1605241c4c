/* The questions about files that several parts of the viewer ask. */
#pragma once

#include "viewer/viewer.h"

bool files_is_scene_or_model(const char *name);

void files_ask_to_open(viewer *view);
/* Save As. */
void files_ask_to_save(viewer *view);
