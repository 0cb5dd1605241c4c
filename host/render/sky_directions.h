/* The directions of the sky that ambient occlusion traces rays toward, with more of them where the
 * environment is bright. They come in groups, and
 * shaders/host/rays/sky.glsl reads them. */
#pragma once

#include "render/renderer.h"

/* Uploads and binds those of the current set. */
bool sky_directions_send(const frame *current, veneer_error *error);
