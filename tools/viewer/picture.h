/* Drawing the scene, on its canvas or to a file. */
#pragma once

#include "viewer/viewer.h"

float picture_aspect(const viewer *view);
/* The frame that shows `subject`, to which it points. */
veneer_frame picture_frame(const viewer *view, const stage *subject);
/* Goes to the scene's own camera. */
void picture_home_camera(const viewer *view, stage *subject);
/* Fits the picture between the panels. Call it when they or the window have changed. */
void picture_follow_window(viewer *view);
/* Of the panels on the left and the right, in pixels; zero while they are hidden. */
int picture_margin(const viewer *view, bool right);

bool picture_draw(viewer *view, const stage *subject, veneer_error *error);
/* One step toward the best quality. */
bool picture_refine(viewer *view, veneer_error *error);
/* Shows the canvases, under the last frame of the panels. */
void picture_present(viewer *view);
void picture_save(viewer *view);
