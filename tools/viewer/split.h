/* The right side of the split view. */
#pragma once

#include "viewer/viewer.h"

void split_show(viewer *view, split_kind kind);
/* Loads its scene if that is stale. Not during a frame of the panels. */
void split_update(viewer *view);
/* What it shows, in words. */
const char *split_label(viewer *view);
