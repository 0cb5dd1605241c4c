/* Trying other materials on the selected object or, with no selection, on all objects. */
#pragma once

#include "viewer/viewer.h"

/* The scene's materials, then the plugins found, ending with NULL. */
const char **materials_list(const viewer *view, arena *pool);
void materials_cycle(viewer *view, bool backward);
void materials_restore(viewer *view);
void materials_drop_plugin(viewer *view, const char *path);
