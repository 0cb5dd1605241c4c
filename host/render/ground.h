/* An unseen floor under the scene, which shows only the shadow on it. */
#pragma once

#include "render/renderer.h"

/* Both draw into the bound target. */
bool ground_draw(const frame *current, veneer_error *error);
bool ground_draw_as_receiver(const frame *current, veneer_error *error);
