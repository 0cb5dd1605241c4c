#include "input/settings_json.h"

#include "input/json_edit.h"

#include <string.h>

cJSON *settings_json_value(const char *scene_path, const scene_setting *setting,
                           setting_value value) {
    switch (setting->type) {
    case SETTING_SWITCH:
        return cJSON_CreateBool(value.numbers[0] != 0);
    case SETTING_NUMBER:
        return json_floats(value.numbers, 1);
    case SETTING_COLOR:
        return json_color(value.numbers);
    case SETTING_CHOICE:
        return cJSON_CreateString(setting->key.choices[(size_t)value.numbers[0]]);
    default:
        return strcmp(value.file, SCENE_STUDIO) == 0 ? cJSON_CreateString(SCENE_STUDIO)
                                                     : json_path(scene_path, value.file);
    }
}

void settings_json_write(cJSON *scene, const char *scene_path, const veneer_settings *settings,
                         setting_set which) {
    if (which & SETTING_BIT(environment) && !settings->environment)
        json_put(scene, "environment", NULL);
    for (size_t i = 0; i < scene_setting_count; i++) {
        const scene_setting *each = &scene_settings[i];
        if (!(which & setting_bit(each)) || (each->in_environment && !settings->environment))
            continue;
        cJSON *value = settings_json_value(scene_path, each, setting_get(settings, each));
        if (!each->in_environment)
            json_put(scene, each->key.name, value);
        else if (each->type == SETTING_PANORAMA && !cJSON_IsObject(json_get(scene, "environment")))
            json_put(scene, "environment", value);
        else
            json_put(json_open(scene, "environment", "file"), each->key.name, value);
    }
}

cJSON *settings_json_light(const veneer_light *light) {
    static const char *const types[] = {"directional", "point", "spot"};
    cJSON *made = cJSON_CreateObject();
    cJSON_AddStringToObject(made, "type", types[light->type]);
    if (light->type != VENEER_LIGHT_DIRECTIONAL)
        json_put(made, "position", json_floats(light->position, 3));
    if (light->type != VENEER_LIGHT_POINT)
        json_put(made, "direction", json_floats(light->direction, 3));
    json_put(made, "intensity", json_floats(&light->intensity, 1));
    if (light->softness > 0)
        json_put(made, "softness", json_floats(&light->softness, 1));
    return made;
}

cJSON *settings_json_camera(const veneer_camera *camera) {
    cJSON *made = cJSON_CreateObject();
    json_put(made, "position", json_floats(camera->position, 3));
    json_put(made, "target", json_floats(camera->target, 3));
    if (camera->up[0] != 0 || camera->up[1] < 0 || camera->up[2] != 0)
        json_put(made, "up", json_floats(camera->up, 3));
    if (camera->ortho_height > 0)
        json_put(made, "ortho_height", json_floats(&camera->ortho_height, 1));
    else if (camera->fov_y_degrees > 0)
        json_put(made, "fov", json_floats(&camera->fov_y_degrees, 1));
    return made;
}
