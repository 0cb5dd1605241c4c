/* Lets the light into a model that is previewed from inside a sky dome or a closed room. */
#pragma once

#include "world/world.h"

/* Finds the objects that shut out the sky, and makes them cast no shadow. It is for the end of a
 * load, once the camera and the lights are chosen. */
void shell_open(veneer_scene *scene);
