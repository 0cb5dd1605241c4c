#include "world/settings.h"

#include "world/framing.h"

#include <string.h>

static bool within(float value, float least, float most, const char *what, veneer_error *error) {
    return (value >= least && value <= most) ||
           fail(error, "%s: expected %g to %g, found %g", what, least, most, value);
}

static bool check(const veneer_settings *given, veneer_error *error) {
    for (int i = 0; i < 3; i++)
        if (!within(given->background[i], 0, FLT_MAX, "background", error) ||
            !within(given->ambient[i], 0, FLT_MAX, "ambient", error))
            return false;
    return within(given->environment_rotation_degrees, -FLT_MAX, FLT_MAX, "rotation", error) &&
           within(given->environment_intensity, 0, FLT_MAX, "intensity", error) &&
           within(given->environment_blur, 0, 1, "blur", error) &&
           within(given->exposure, -64, 64, "exposure", error) &&
           within((float)given->tonemap, 0, VENEER_TONEMAP_AGX, "tonemap", error);
}

asset *settings_request(edit *change, const veneer_settings *settings, source_location where) {
    veneer_error error;
    if (!check(settings, &error))
        edit_refuse(change, &error);
    return settings->environment
               ? files_request_environment(&change->loader, settings->environment, where)
               : NULL;
}

void settings_apply(veneer_scene *scene, const veneer_settings *settings, asset *surroundings) {
    const char *name = scene->settings.environment;
    if (!name || !settings->environment || strcmp(name, settings->environment) != 0)
        name = arena_string(&scene->memory, settings->environment);
    scene->settings = *settings;
    scene->settings.environment = name;
    asset_release(scene->surroundings);
    scene->surroundings = surroundings;
}

veneer_settings veneer_get_settings(const veneer_scene *scene) {
    return scene->settings;
}

bool veneer_set_settings(veneer_scene *scene, const veneer_settings *settings,
                         veneer_error *error) {
    edit change = edit_begin(scene, (faults){.first = error});
    asset *surroundings = settings_request(&change, settings, (source_location){0});
    edit_read_files(&change);
    if (!edit_end(&change)) {
        asset_release(surroundings);
        return false;
    }
    settings_apply(scene, settings, surroundings);
    framing_place_rig(scene);
    return true;
}
