/* The receivers: a small picture of the positions and the normals that the camera sees, for each
 * layer. Shadows are fitted to them, and ambient occlusion is found for each of them. */
#pragma once

#include "render/renderer.h"

/* How many receivers there are on each axis. */
void receivers_grid_size(const frame *current, bool is_refined, int size[2]);

/* A pass: fits the view's shadows, in the first set of a frame. */
bool receivers_fit_shadows(const frame *current, veneer_error *error);
/* Draws whatever that pass has left of the receivers, the ground included. */
bool receivers_complete(const frame *current, veneer_error *error);
