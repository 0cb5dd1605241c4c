#include "document/settings_json.h"

#include "document/scene_json.h"

#include <string.h>

static void write_environment(cJSON *scene, const char *scene_path, const veneer_settings *settings,
                              unsigned which) {
    const char *file = settings->environment;
    if (which & ADJUSTS_ENVIRONMENT) {
        cJSON *old = json_get(scene, "environment");
        cJSON *name = !file                         ? NULL
                      : strcmp(file, "studio") == 0 ? cJSON_CreateString(file)
                                                    : json_path(scene_path, file);
        if (name && cJSON_IsObject(old))
            json_put(old, "file", name);
        else
            json_put(scene, "environment", name);
    }
    const struct {
        unsigned bit;
        const char *key;
        float value;
    } numbers[] = {{ADJUSTS_ROTATION, "rotation", settings->environment_rotation_degrees},
                   {ADJUSTS_INTENSITY, "intensity", settings->environment_intensity},
                   {ADJUSTS_BLUR, "blur", settings->environment_blur}};
    for (size_t i = 0; file && i < COUNT_OF(numbers); i++)
        if (which & numbers[i].bit)
            json_put(json_open(scene, "environment", "file"), numbers[i].key,
                     json_floats(&numbers[i].value, 1));
    bool shows = settings->environment_background;
    if (file && (which & ADJUSTS_BACKGROUND) &&
        shows != (bool)cJSON_IsTrue(json_get(json_get(scene, "environment"), "background")))
        json_put(json_open(scene, "environment", "file"), "background", cJSON_CreateBool(shows));
}

void settings_json_write(cJSON *scene, const char *scene_path, const veneer_settings *settings,
                         unsigned which) {
    write_environment(scene, scene_path, settings, which);
    if ((which & ADJUSTS_BACKGROUND) && !settings->environment_background)
        json_put(scene, "background", json_color(settings->background));
    if (which & ADJUSTS_EXPOSURE)
        json_put(scene, "exposure", json_floats(&settings->exposure, 1));
    if (which & ADJUSTS_TONEMAP)
        json_put(scene, "tonemap", cJSON_CreateString(tonemap_names[settings->tonemap]));
    if (which & ADJUSTS_SHADOWS)
        json_put(scene, "shadows", cJSON_CreateBool(settings->shadows));
    if (which & ADJUSTS_GROUND)
        json_put(scene, "ground", cJSON_CreateBool(settings->ground));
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
