#include "world/settings.h"

#include "scene/settings.h"
#include "world/framing.h"

#include <math.h>
#include <string.h>

asset *settings_request(edit *change, const veneer_settings *settings, source_location where) {
    for (size_t i = 0; i < scene_setting_count; i++) {
        const scene_setting *each = &scene_settings[i];
        veneer_error error;
        if (!setting_check(each, setting_get(settings, each), &error)) {
            error_prefix(&error, "%s", each->key.name);
            edit_refuse(change, &error);
        }
    }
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

static void turn_upright(veneer_scene *scene, veneer_up_axis old_up) {
    const affine before = upright_from_model(old_up), now = upright_from_model(scene->settings.up);
    affine undo = {0};
    for (int i = 0; i < 9; i++)
        undo.rows[i / 3][i % 3] = before.rows[i % 3][i / 3];
    const affine turn = affine_multiply(&now, &undo);
    hierarchy *tree = &scene->tree;
    for (uint32_t node = tree->first_root; node != VENEER_NONE;
         node = tree->nodes.items[node].next) {
        if (scene->nodes.items[node].scene_node == VENEER_NONE)
            continue;
        affine *transform = &tree->parent_from_local.items[node];
        *transform = affine_multiply(&turn, transform);
        hierarchy_touch(tree, node);
    }
}

static void scale_model_lights(veneer_scene *scene, float factor) {
    for (size_t i = 0; i < scene->lights.count; i++) {
        world_light *light = &scene->lights.items[i];
        const world_node *node =
            light->node == VENEER_NONE ? NULL : &scene->nodes.items[light->node];
        if (node && node->model_node != VENEER_NONE && node->scene_node != VENEER_NONE)
            light->desc.intensity *= factor;
    }
}

void settings_update_nodes(veneer_scene *scene, const veneer_settings *old) {
    if (scene->settings.up != old->up)
        turn_upright(scene, old->up);
    scale_model_lights(scene,
                       exp2f(scene->settings.model_light_exposure - old->model_light_exposure));
}

veneer_settings veneer_get_settings(const veneer_scene *scene) {
    if (!scene)
        return settings_default(false);
    return scene->settings;
}

bool veneer_set_settings(veneer_scene *scene, const veneer_settings *settings,
                         veneer_error *error) {
    if (!world_check(scene, error))
        return false;
    edit change = edit_begin(scene, (faults){.first = error});
    asset *surroundings = settings_request(&change, settings, (source_location){0});
    edit_read_files(&change);
    if (!edit_end(&change)) {
        asset_release(surroundings);
        return false;
    }
    const veneer_settings old = scene->settings;
    settings_apply(scene, settings, surroundings);
    settings_update_nodes(scene, &old);
    framing_place_rig(scene);
    return true;
}
