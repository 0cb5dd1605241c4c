/* The shadows of directional, spot and point lights, as shaders/host/shadows.glsl reads them. */
#pragma once

#include "render/renderer.h"

/* A pass, once the focus is found. */
bool shadow_maps_draw(const frame *current, veneer_error *error);
