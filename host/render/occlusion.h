/* Ambient occlusion and indirect light: how much of the sky each visible point gets, and what other
 * surfaces send to it.
 *
 * Each receiver traces rays toward the sky. That gives the share of light that is occluded there.
 * The light that bounces to it is estimated from the same rays or, at the best quality, path
 * traced. The result is blurred, and shaders/host/occlusion.glsl applies it. */
#pragma once

#include "render/renderer.h"

/* A pass, after the shadow maps and the ray scene: finds it for each layer that the camera sees. */
bool occlusion_draw(const frame *current, veneer_error *error);
/* Binds a layer's result for materials' programs. */
void occlusion_bind(const frame *current, surface_layer layer);
/* Finds it for the `hits` of a ray_targets, on a grid that is `shrink` times as coarse as the
 * camera's, and binds the result. It is blurred less if the caller averages the light of many sets.
 */
bool occlusion_find_at_hits(const frame *current, const gpu_target *hits, int shrink,
                            bool is_averaged, veneer_error *error);
void occlusion_destroy(occlusion_targets *targets);
