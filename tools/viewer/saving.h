/* Saving the scene. */
#pragma once

#include "viewer/viewer.h"

/* With a `path`, it saves to that file, and goes on editing that one. It tells the user how it
 * went. It may replace the scene, so do not call it while the panels are being laid out. */
bool saving_save(viewer *view, const char *path);
