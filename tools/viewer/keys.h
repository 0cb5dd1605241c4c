/* What the keys do. */
#pragma once

#include "viewer/viewer.h"

/* For an event of the kind WINDOW_KEY or WINDOW_TEXT. */
void keys_handle(viewer *view, const window_event *event);
