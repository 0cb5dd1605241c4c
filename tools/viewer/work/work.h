/* The long work that the panels start: baking, reducing, exporting and saving a picture. Each runs
 * the command of that name in a child process. */
#pragma once

#include "viewer/viewer.h"

struct workbench *work_create(void);
/* Stops the command that is running, and removes the temporary files. */
void work_destroy(struct workbench *work);
bool work_is_running(const viewer *view);
/* Acts on a command that has ended, and starts a bake that is due. It may replace the scene. */
void work_update(viewer *view);
