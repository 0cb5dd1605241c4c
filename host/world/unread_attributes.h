#pragma once

#include "world/world.h"

/* Warns of the custom vertex attributes that no material reads, in the meshes from `first_mesh`. */
void unread_attributes_warn(const veneer_scene *scene, size_t first_mesh);
