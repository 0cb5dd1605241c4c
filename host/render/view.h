/* Which of a scene's views a frame belongs to.
 *
 * Callers do not name their viewports. A frame that is finished in one call needs nothing from
 * earlier frames, so all such frames share one view. A progressive frame continues the view that
 * holds the same picture, or else starts again in a view that seems to be needed no longer. */
#pragma once

#include "render/renderer.h"

/* Sets `current->own`, and starts its statistics. `framebuffer` is where the picture will go. */
void view_begin_frame(frame *current, unsigned framebuffer);
/* Whether the frame draws only one of its sets of samples. */
bool view_is_progressive(const frame *current);
void view_destroy(view *self);
