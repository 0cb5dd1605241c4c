/* Drawing the scene, on its canvas or to a file. */
#pragma once

#include "viewer/viewer.h"

float picture_aspect(const viewer *view);
/* The frame description that draws a stage. It points at the stage's camera. */
veneer_frame picture_frame(const viewer *view, const stage *shown);
/* Resets a stage's view to the scene's own camera. */
void picture_home_camera(const viewer *view, stage *shown);
/* Fits the picture between the panels. Call it when they or the window have changed. */
void picture_follow_window(viewer *view);
/* The width of the left or the right panel, in pixels. Zero while the panel is hidden. A narrow
 * window has only the right one. */
int picture_panel_width(const viewer *view, bool right);
bool picture_draw(viewer *view, const stage *shown, veneer_error *error);
/* Paints the picture and the last frame of the panels, and swaps the window's buffers. */
void picture_present(viewer *view);
void picture_save(viewer *view);
