/* The right side of the split view. */
#pragma once

#include "viewer/viewer.h"

void split_show(viewer *view, split_kind kind);
/* Loads the right side's scene, if needed. Do not call it while the panels are being laid out. */
void split_update(viewer *view);
/* A label for what the right side shows. */
const char *split_label(viewer *view);
