/* The plugins that can be found, sorted into materials and effects. */
#pragma once

#include "plugin/plugin.h"

typedef struct plugin_names {
    const char **materials, **effects; /* each ends with NULL */
    arena memory;
} plugin_names;

plugin_names plugin_names_find(const plugin_folders *folders);
/* Leaves a zeroed struct. */
void plugin_names_free(plugin_names *names);
