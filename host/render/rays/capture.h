/* Capturing the objects whose shape the GPU settles, by a vertex step, a skin or morph targets.
 *
 * They are drawn with transform feedback, as the camera sees them. Their triangles come back in
 * world space, and each object gets a BVH of its own. Their attributes stay on the GPU. Each vertex
 * has those of a mesh, then its `data`, and then the plugin's own varyings if there are any. */
#pragma once

#include "render/renderer.h"

/* Captures the ray scene's objects that need it, as far as a limit allows, and fills its
 * `captures`. It sets the flags, the shape, the count of triangles and the stride of each. */
bool capture_objects(const frame *current, bool with_attributes, veneer_error *error);
/* Frees the captures' BVHs. */
void capture_release(ray_scene *self);
