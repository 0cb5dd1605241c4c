/* What the keys and the panels ask for that may replace the scene or end the viewer. */
#pragma once

#include "viewer/viewer.h"

/* Queues one. `name` may be NULL. */
void order_give(viewer *view, order_kind kind, const char *name);
/* Settles the edit, and carries out the order. Not during a frame of the panels. */
void orders_run(viewer *view);
