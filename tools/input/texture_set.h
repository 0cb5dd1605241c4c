/* A folder of maps, as a scene that shows them through `pbr`. */
#pragma once

#include "input/starter.h"

bool texture_set_make_scene(const char *folder, arena *pool, made_scene *made, veneer_error *error);
