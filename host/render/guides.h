/* Lines over the picture: the wireframe, tangent frames and the selection. Each is a pass. */
#pragma once

#include "render/renderer.h"

bool guides_draw_edges(const frame *current, veneer_error *error);
bool guides_draw_tangent_frames(const frame *current, veneer_error *error);
bool guides_draw_selection(const frame *current, veneer_error *error);
