/* Refusing arrays so large that a driver would compile them until memory runs out. */
#pragma once

#include "plugin/plugin.h"

/* Checks each source of a vetted plugin. The error begins with a file and a line. */
bool glsl_check_array_sizes(plugin *opened, veneer_error *error);
