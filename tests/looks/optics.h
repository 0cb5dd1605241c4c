/* What the tests of glass share: things to look at through it, and Snell's law. */
#pragma once

#include "looks.h"

#define GLASS "'transmission': 1, 'roughness': 0, "

/* A glowing wall behind the glass, 20 units wide. */
static inline const char *wall(const char *params, double distance) {
    return format("{'mesh': 'plane', 'scale': 10, 'translation': [0, 0, %g], 'material':"
                  " {'plugin': 'pbr', 'params': {'unlit': true, %s}}}",
                  -distance, params);
}

static inline vector ramp(double u, __attribute__((unused)) double v) {
    return grey(u);
}

/* Where a ray along -Z, at a distance from the axis of a ball or rod of radius 1, meets a wall 3
 * behind the centre. */
static inline double through_lens(double offset) {
    double incidence = asin(offset), refracted = asin(offset / 1.5);
    double exit_angle = 2 * refracted - incidence, deflection = 2 * (incidence - refracted);
    return sin(exit_angle) - (3 - cos(exit_angle)) * tan(deflection);
}
