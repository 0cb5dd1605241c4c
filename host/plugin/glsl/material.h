/* A material in one GLSL file, as the descriptor that a library would export. */
#pragma once

#include "plugin/plugin.h"

/* Reads the plugin's `path`, into its `memory`. The descriptor is yet to be vetted. Errors begin
 * with a path. */
bool glsl_read_material(plugin *opened, veneer_plugin *descriptor, veneer_error *error);
