/* What a scene sets for its whole picture. */
#pragma once

#include "world/edit.h"

/* Checks settings, and holds their environment, if any, which comes with the edit's files. */
asset *settings_request(edit *change, const veneer_settings *settings, source_location where);
/* After the edit has ended well. Takes the environment. */
void settings_apply(veneer_scene *scene, const veneer_settings *settings, asset *surroundings);
