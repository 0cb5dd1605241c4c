/* The shadow maps of directional, spot and point lights. */
#pragma once

#include "render/renderer.h"

/* A pass, once the view's shadows are fitted. */
bool shadow_maps_draw(const frame *current, veneer_error *error);
/* Binds what shaders/host/shadows.glsl reads. */
void shadow_maps_bind(const frame *current);
