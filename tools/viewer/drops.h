/* Files that are dropped on no control in particular. */
#pragma once

#include "viewer/viewer.h"

void drop_file(viewer *view, const char *path);
