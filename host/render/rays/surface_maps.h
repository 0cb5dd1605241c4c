/* Surface maps: what a ray finds where it meets an object, as far as that needs no plugin's code.
 *
 * A map cuts each of the object's triangles into small ones, so it needs no UVs. The material is
 * run once on each of those, seen head-on, and the map keeps its opacity. So rays pass through the
 * holes of any plugin, and glass tints them. For indirect light, the map also keeps the albedo and
 * the emission. */
#pragma once

#include "render/renderer.h"

/* Chooses the objects that get maps, and places those from an address on. Returns where they end.
 */
size_t surface_maps_place(const frame *current, bool with_colors, size_t address);
/* Once the rest of the ray scene is in its buffer, and bound. */
bool surface_maps_draw(const frame *current, bool with_colors, veneer_error *error);
