/* The right side of the split view. */
#pragma once

#include "viewer/viewer.h"

void split_show(viewer *view, split_kind kind);
/* Says what SPLIT_HIGH_POLY shows: the node `high_poly`, which this takes over, in place of the
 * model whose file is `low_poly`. Both may be NULL. */
void split_set_high_poly(viewer *view, const char *low_poly, cJSON *high_poly);
/* Loads the right side's scene, if needed. Do not call it while the panels are being laid out. */
void split_update(viewer *view);
/* A label for what the right side shows. */
const char *split_label(viewer *view);
