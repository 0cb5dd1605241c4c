/* Ambient occlusion: how much of the environment and of ambient light each visible point gets.
 *
 * Each receiver is looked up in the views from the sky. That gives the share of light that is
 * occluded there, and the light that the occluders bounce back. The result is blurred, and
 * shaders/host/occlusion.glsl applies it. */
#pragma once

#include "render/renderer.h"

/* A pass, after the shadow maps. */
bool occlusion_draw(const frame *current, veneer_error *error);
/* Binds the result for materials' programs. */
void occlusion_bind(const frame *current);
