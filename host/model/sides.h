/* Within model/: faces that a file has twice, once for each side, as SketchUp writes them. */
#pragma once

#include "model/builder.h"

/* Where materials do not say which sides are drawn, gives such faces one that has only the front,
 * so that they do not hide each other when the others are drawn from both. */
bool sides_settle(builder *build);
