/* Handing each event to the panels, the keys, the mouse or the dropped files. */
#pragma once

#include "viewer/viewer.h"

void input_handle(viewer *view, const window_event *event);
