/* Doubled faces: those that a file has twice, once for each side, as SketchUp writes them. */
#pragma once

#include "model/builder.h"

/* If both copies of a doubled face were drawn from both sides, they would z-fight. This gives such
 * faces a material with back-face culling, unless the file says which sides to draw. */
bool sides_cull_doubled_faces(builder *build);
