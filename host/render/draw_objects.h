/* Drawing a view's objects through their materials, into the bound target. */
#pragma once

#include "render/renderer.h"

/* Culls and sorts for the view. */
bool objects_list(const frame *current, const view *through, veneer_error *error);
/* Some of the view's draws. */
bool objects_draw(const frame *current, const view *through, size_t first, size_t end,
                  veneer_error *error);
/* Compiles the frame's programs for every object, in view or not. */
bool objects_compile(const frame *current, veneer_error *error);
