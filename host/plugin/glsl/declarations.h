/* What a plugin declares in its GLSL, whether that is a NAME.glsl or the sources of a library: that
 * it is an effect, and its buffers. */
#pragma once

#include "plugin/plugin.h"

/* Reads a vetted plugin's first fragment source and its `files`. Sets `is_effect` and `buffers`.
 * Errors begin with a path. */
bool glsl_read_declarations(plugin *opened, veneer_error *error);
