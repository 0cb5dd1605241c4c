/* Finding the scene's materials by name. */
#pragma once

#include "world/world.h"

/* The source under that key of `materials`, or VENEER_NONE. */
uint32_t sources_find_key(const veneer_scene *scene, const char *key);
/* As veneer_material_info gives it. */
const char *sources_material_name(const veneer_scene *scene, uint32_t material);
/* Gives a new material its place among those of its name. */
void sources_number_material(veneer_scene *scene, material_instance *added);
