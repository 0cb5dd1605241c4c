/* A floor for light to fall on, and a camera over it. */
#pragma once

#include "stage.h"

#include "base/color.h"

enum { SIDE = 64 };

#define MATTE(color) "{'plugin': 'diffuse', 'params': {'color': " color "}}"
/* Looks straight down on a floor at Y = 0, with X and -Z from -4 to 4. It is below what casts. */
#define ABOVE "'camera': {'position': [0, 0.2, 0], 'target': [0, 0, 0], 'ortho_height': 8}"
#define FLOOR(material)                                                                            \
    "{'mesh': 'plane', 'rotation': [-90, 0, 0], 'scale': 5, 'material': " material "}"

static inline double floor_x(double column) {
    return (column + 0.5) * 8 / SIDE - 4;
}
