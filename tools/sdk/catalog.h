/* What `plugin list` and `plugin show` share. */
#pragma once

#include "base/text.h"
#include "cli/command.h"
#include "plugin/plugin.h"

/* The folders to search, given OPTION_PLUGINS, each of which must exist. */
bool catalog_folders(arena *pool, const arguments *given, plugin_folders *folders,
                     veneer_error *error);

/* All that a scene's author needs to know of a plugin: as a page, and as one JSON object. */
void catalog_add_page(text *page, const plugin *opened);
void catalog_add_json(text *json, const plugin *opened);
