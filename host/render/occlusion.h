/* How much of the environment and of ambient light each visible point gets.
 *
 * Each is looked up in the views from the sky, which gives the share of light that is hidden from
 * it and the light that comes from what hides it. shaders/host/occlusion.glsl applies both. */
#pragma once

#include "render/renderer.h"

/* A pass: finds the shadows' focus. Unless all is in view, that takes the receivers, which are the
 * normal and depth of what the camera sees. */
bool occlusion_find_focus(const frame *current, veneer_error *error);
/* A pass, after that one. */
bool occlusion_draw(const frame *current, veneer_error *error);
void occlusion_destroy(occlusion_targets *own);
