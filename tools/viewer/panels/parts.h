/* The panels and overlays that panels_run lays out. None of them calls another. */
#pragma once

#include "viewer/viewer.h"

/* On the left. */
void toolbar_panel(viewer *view);
void tree_panel(viewer *view);
void view_panel(viewer *view);

/* One for each tab on the right. */
void object_panel(viewer *view);
void material_panel(viewer *view);
void lighting_panel(viewer *view);
void effects_panel(viewer *view);
void bake_panel(viewer *view);
void reduce_panel(viewer *view);
void export_panel(viewer *view);
void inspect_panel(viewer *view);
void check_panel(viewer *view);
/* The variant and the clip of the current object's model, if it has any. */
void model_panel(viewer *view);

void overlays_show(viewer *view);
void dialogs_show(viewer *view);
