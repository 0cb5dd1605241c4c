/* The borrowed GL context. */
#pragma once

#include "gpu/state.h"
#include "render/renderer.h"

/* Begins GL work, and destroys the assets that edits have let go of. */
bool context_enter(veneer_renderer *renderer, gpu_saved *saved, veneer_error *error);
/* Ends it, and gives its outcome. `what` names it in a message. */
bool context_leave(const gpu_saved *saved, bool done, const char *what, veneer_error *error);
