/* Writing what a live scene has into its JSON tree. */
#pragma once

#include "input/adjustments.h"

#include <cjson/cJSON.h>

/* Those of the settings that `which` names, as `adjusted` bits. */
void settings_json_write(cJSON *scene, const char *scene_path, const veneer_settings *settings,
                         unsigned which);
/* Of a white light with the default falloff and cone. */
cJSON *settings_json_light(const veneer_light *light);
cJSON *settings_json_camera(const veneer_camera *camera);
