/* The receivers: a small picture of the normal and the depth of what the camera sees. Shadows are
 * fitted to them, and ambient occlusion is found for each of them. */
#pragma once

#include "render/renderer.h"

/* The view's targets for the current set. */
occlusion_targets *receivers_targets(const frame *current);

/* A pass: fits the view's shadows, in the first set of a frame. */
bool receivers_fit_shadows(const frame *current, veneer_error *error);
/* Draws whatever that pass has left of the receivers, the ground included. */
bool receivers_complete(const frame *current, veneer_error *error);
