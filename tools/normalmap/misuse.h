/* A look at a scene's normal maps that is cheap enough for every load. */
#pragma once

#include "base/error.h"

/* For veneer_renderer_desc.inspect_normal_map: whether the map is clearly of another kind or green
 * than its use says. If so, `warning` names the map, says what is wrong and gives the command that
 * fixes it. Safe on any thread. */
bool normalmap_misused(void *unused, const veneer_normal_map *use, veneer_error *warning);
