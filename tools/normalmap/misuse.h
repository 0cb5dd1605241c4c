/* The warnings of `view` and `render`: a check of normal maps that is cheap enough for every load.
 */
#pragma once

#include "base/error.h"

/* For veneer_renderer_desc.inspect_normal_map: whether the map clearly has another space, green or
 * gamma than the scene expects. If so, `warning` names the map, says what is wrong and gives the
 * command that fixes it. Safe on any thread. */
bool normalmap_misused(void *unused, const veneer_normal_map *use, veneer_error *warning);
