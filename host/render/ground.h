/* The ground: an invisible floor under the scene, which shows only the shadow that falls on it. */
#pragma once

#include "render/renderer.h"

float ground_height(const frame *current);
/* A pass, once the shadows and the ambient occlusion are bound. */
bool ground_draw(const frame *current, veneer_error *error);
/* Adds it to the receivers of ambient occlusion. */
bool ground_draw_as_receiver(const frame *current, const gpu_target *receivers,
                             veneer_error *error);
