/* All that is shown beside and over the picture. */
#pragma once

#include "viewer/viewer.h"

/* Lays out one frame, acts on what was done in it, and returns whether it looks different. */
bool panels_run(viewer *view);
