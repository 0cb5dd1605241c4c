/* The varyings that a plugin declares for itself. Where a ray hits, no rasteriser interpolates
 * them, so the host carries them from the vertex step to the fragment steps by name. */
#pragma once

#include "base/memory.h"

/* Takes the live code of both stages. `list` gets one line of GLSL with a VN_VARYING_VALUE or a
 * VN_VARYING_ARRAY for each, or NULL if there are none. Returns false if some input of the fragment
 * stage is not a plain variable of numbers, such as a block. */
bool varyings_list(const char *vertex, const char *fragment, const char **list, arena *memory);
