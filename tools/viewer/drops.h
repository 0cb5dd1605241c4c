/* Files that are dropped on the window, but not on a control that takes them. */
#pragma once

#include "viewer/viewer.h"

void drop_file(viewer *view, const char *path);
