/* Automatic exposure for the lights of a bare model. */
#pragma once

#include "world/world.h"

/* Model files give lights in candelas and lux, which would burn out the picture. This returns the
 * number of stops, zero or less, that brings the brightly lit parts of the model down to about 1.
 * Dimming only the lights, and not the exposure, keeps the brightness of the environment and of
 * emissive and unlit materials. */
float lamps_automatic_exposure(const veneer_scene *scene);
