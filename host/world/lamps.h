/* A bare model's own lamps. */
#pragma once

#include "world/world.h"

/* Files give lamps in candelas and lux, which a camera would be stopped down for. This dims them,
 * all alike, until the brightly lit parts of the model get about 1. What glows, what is unlit and
 * the environment keep their brightness, which they would not under a lower exposure. */
void lamps_expose(veneer_scene *scene);
