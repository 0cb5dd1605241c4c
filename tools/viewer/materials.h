/* Trying other materials on the selected object or, with no selection, on all objects. */
#pragma once

#include "viewer/viewer.h"

/* The `entry_count` materials of the scene, then the plugins found, ending with NULL. Effects are
 * left out. The list lasts for one frame of the panels. */
const char **materials_list(viewer *view, size_t *entry_count);
void materials_cycle(viewer *view, bool backward);
void materials_restore(viewer *view);
void materials_drop_plugin(viewer *view, const char *path);
