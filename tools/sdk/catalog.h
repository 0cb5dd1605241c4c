/* Finding and describing plugins, for the commands that are about them. */
#pragma once

#include "base/text.h"
#include "cli/command.h"
#include "plugin/plugin.h"

#include <cjson/cJSON.h>

/* The folders to search, given OPTION_PLUGINS, each of which must exist. */
bool catalog_folders(arena *pool, const arguments *given, plugin_folders *folders,
                     veneer_error *error);

/* All that a scene's author needs to know of a plugin: as a page, and as one JSON object. */
void catalog_add_page(text *page, const plugin *opened);
cJSON *catalog_json(const plugin *opened);

/* As a scene would give them, for any parameter but a texture: its default, and other numbers as
 * its value or as one item of it. */
cJSON *catalog_default(const veneer_param *param);
cJSON *catalog_item(const veneer_param *param, const float *numbers);
