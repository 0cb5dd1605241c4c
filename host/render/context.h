/* Borrowing the caller's GL context. */
#pragma once

#include "gpu/state.h"
#include "render/renderer.h"

/* Saves the caller's GL state, and destroys the assets that edits have released. */
bool context_enter(veneer_renderer *renderer, gpu_saved *saved, veneer_error *error);
/* Restores that state. Returns `done`, or false if GL reported an error; `what` then names the
 * work. */
bool context_leave(const gpu_saved *saved, bool done, const char *what, veneer_error *error);
