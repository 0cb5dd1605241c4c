/* Order-independent transparency, by a linked list of fragments for each pixel.
 *
 * The transparent passes are drawn once, in any order, and each fragment is added to its pixel's
 * list. One screen pass then sorts the lists, and another lays them over the opaque picture. Glass
 * is shaded with a copy of the opaque scene. Its fragments record where they looked and how much of
 * that light they pass on, so that the transparent fragments there can be put in between.
 * shaders/host/fragment_lists.glsl gives the layout. */
#pragma once

#include "render/object_pass.h"

/* Draws the transparent part of a pass's list over the target, which holds the opaque scene in
 * linear light with its depth. The target has as many samples as the frame. */
bool transparency_draw(const frame *current, object_pass *objects, const gpu_target *target,
                       veneer_error *error);
void transparency_destroy(fragment_lists *lists);
