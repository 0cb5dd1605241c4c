/* How much of the environment and of ambient light each visible point gets.
 *
 * The scene is drawn from many directions, more of them where the environment is bright. Each
 * visible point is looked up in those views, which gives the share of light that reaches it and the
 * colour of what hides the rest. shaders/host/occlusion.glsl applies both. */
#pragma once

#include "render/renderer.h"

/* A pass: the normal and depth of what the camera sees, and from them the shadows' focus. */
bool occlusion_draw_receivers(const frame *current, veneer_error *error);
/* A pass, after that one. */
bool occlusion_draw(const frame *current, veneer_error *error);
