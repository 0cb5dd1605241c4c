/* What the keys, the mouse and dropped files do. */
#pragma once

#include "viewer/viewer.h"

void input_handle(viewer *view, const window_event *event);
