/* Applying the settings of scene/settings.h to a live scene. */
#pragma once

#include "world/edit.h"

/* Checks the settings, and asks for their environment to be read with the edit's other files.
 * Returns that environment, or NULL if they have none. */
asset *settings_request(edit *change, const veneer_settings *settings, source_location where);
/* Stores the settings, once the edit has succeeded. The scene takes over the environment. */
void settings_apply(veneer_scene *scene, const veneer_settings *settings, asset *surroundings);
/* Applies the settings that change nodes and lights, which now reflect the `old` settings. */
void settings_update_nodes(veneer_scene *scene, const veneer_settings *old);
