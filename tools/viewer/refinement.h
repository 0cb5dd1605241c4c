/* Improving a still picture toward the best quality, without ever delaying the user. */
#pragma once

#include "viewer/viewer.h"

/* Draws the next step here, if steps are quick. Otherwise it hands all the steps to the refiner. */
bool refinement_continue(viewer *view, veneer_error *error);
