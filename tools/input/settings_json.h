/* Writing a live scene's settings, lights and cameras into its JSON tree. */
#pragma once

#include "scene/settings.h"

#include <cjson/cJSON.h>

/* One setting's value. A panorama's path is made relative to `scene_path`. */
cJSON *settings_json_value(const char *scene_path, const scene_setting *setting,
                           setting_value value);
/* Writes the settings in `which`. */
void settings_json_write(cJSON *scene, const char *scene_path, const veneer_settings *settings,
                         setting_set which);
/* For a white light with the default falloff and cone. */
cJSON *settings_json_light(const veneer_light *light);
cJSON *settings_json_camera(const veneer_camera *camera);
