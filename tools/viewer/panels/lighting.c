/* The environment, the exposure and the lights. */
#include "base/file.h"
#include "input/settings_json.h"
#include "viewer/editor.h"
#include "viewer/panels/browser.h"
#include "viewer/panels/controls.h"
#include "viewer/panels/parts.h"

#include <cglm/vec3.h>
#include <string.h>

enum { MOST_LISTED = 64 };

static void pick_environment(viewer *view, const char *label, const char *now) {
    ui_begin_row(TONE_PLAIN, label, "Light from all around. An image may be dropped here", false);
    if (ui_begin_choice(now ? path_name(now) : "none")) {
        if (ui_item("none", !now))
            editor_set_environment(view, NULL);
        if (ui_item("studio", now && strcmp(now, "studio") == 0))
            editor_set_environment(view, "studio");
        if (ui_item("a file…", false))
            browser_open(view, BROWSE_ENVIRONMENT, 0,
                         now && strchr(now, '/') ? now : view->edited->path);
        ui_end_choice();
    }
    ui_end_row(NULL);
    if (view->dropped && ui_is_under_pointer()) {
        editor_set_environment(view, view->dropped);
        view->dropped = NULL;
    }
}

/* Returns whether the user changed the value. */
static bool show_setting(const scene_setting *setting, setting_value *value) {
    const char *label = setting->label, *help = setting->key.help;
    float *numbers = value->numbers;
    bool on = numbers[0] != 0, changed = false;
    if (setting->type == SETTING_SWITCH) {
        changed = row_switch(label, help, &on);
        numbers[0] = on;
    } else if (setting->type == SETTING_CHOICE) {
        int choice = (int)numbers[0];
        changed = row_choice(label, help, setting->key.choices, &choice);
        numbers[0] = (float)choice;
    } else if (setting->type == SETTING_COLOR) {
        changed = row_color(label, help, numbers);
    } else if (setting->slider[0] < setting->slider[1]) {
        changed = row_numbers(label, help, numbers, 1, setting->slider[0], setting->slider[1]);
    } else {
        changed = row_numbers(label, help, numbers, 1, (float)setting->key.range.least,
                              fminf((float)setting->key.range.most, VENEER_UNBOUNDED));
    }
    return changed;
}

static bool has_model_lights(veneer_scene *scene) {
    for (uint32_t i = veneer_describe_scene(scene).light_count; i-- > 0;) {
        veneer_light light = veneer_describe_light(scene, i);
        if (light.on_node && veneer_describe_node(scene, light.node).in_model)
            return true;
    }
    return false;
}

/* Shows one section's settings, but not those that could have no effect on this scene. */
static void show_settings(viewer *view, bool in_environment) {
    veneer_settings now = veneer_get_settings(view->shown.scene);
    bool has_backdrop = now.environment && now.environment_background;
    setting_set idle = has_backdrop ? SETTING_BIT(background) : SETTING_BIT(environment_blur);
    idle |= has_model_lights(view->shown.scene) ? 0 : SETTING_BIT(model_light_exposure);
    for (size_t i = 0; i < scene_setting_count; i++) {
        const scene_setting *each = &scene_settings[i];
        if (each->in_environment != in_environment || idle & setting_bit(each))
            continue;
        setting_value value = setting_get(&now, each);
        if (each->type == SETTING_PANORAMA)
            pick_environment(view, each->label, value.file);
        else if ((now.environment || !in_environment) && show_setting(each, &value))
            editor_set_setting(view, each, value);
    }
}

/* Returns the draft's "lights". Adding that key would remove the default lights, so a new list
 * starts with copies of them. */
static cJSON *open_lights(const viewer *view, cJSON *root) {
    if (json_get(root, "lights"))
        return json_get(root, "lights");
    cJSON *list = cJSON_AddArrayToObject(root, "lights");
    for (uint32_t i = 0; i < veneer_describe_scene(view->shown.scene).light_count; i++) {
        veneer_light light = veneer_describe_light(view->shown.scene, i);
        if (!light.on_node)
            cJSON_AddItemToArray(list, settings_json_light(&light));
    }
    return list;
}

/* Edits a direction as the azimuth and elevation that the light comes from. */
static bool show_direction(float direction[3]) {
    float turn = glm_deg(atan2f(-direction[0], -direction[2]));
    float height = glm_deg(atan2f(-direction[1], hypotf(direction[0], direction[2])));
    bool changed = row_numbers("Turn", "Degrees about +Y, from +Z", &turn, 1, -180, 180);
    changed |= row_numbers("Height", "Degrees above the horizon", &height, 1, -89, 89);
    const float toward[] = {sinf(glm_rad(turn)) * cosf(glm_rad(height)), sinf(glm_rad(height)),
                            cosf(glm_rad(turn)) * cosf(glm_rad(height))};
    for (int i = 0; changed && i < 3; i++)
        direction[i] = roundf(-toward[i] * 1e4f) / 1e4f + 0.0f;
    return changed;
}

/* Adds what the user changes to `changes`, under the scene's keys. */
static void show_light(veneer_light *light, const float origin[3], cJSON *changes) {
    if (row_color("Colour", NULL, light->color))
        json_put(changes, "color", json_color(light->color));
    if (row_numbers("Intensity", "1 lights a facing white surface to 1", &light->intensity, 1, 0,
                    VENEER_UNBOUNDED))
        json_put(changes, "intensity", json_floats(&light->intensity, 1));
    if (light->type != VENEER_LIGHT_DIRECTIONAL &&
        row_numbers("Position", NULL, light->position, 3, -VENEER_UNBOUNDED, VENEER_UNBOUNDED)) {
        vec3 place;
        glm_vec3_add(light->position, light->on_node ? GLM_VEC3_ZERO : (float *)origin, place);
        json_put(changes, "position", json_floats(place, 3));
    }
    if (light->type != VENEER_LIGHT_POINT && show_direction(light->direction))
        json_put(changes, "direction", json_floats(light->direction, 3));
    if (light->type == VENEER_LIGHT_SPOT &&
        row_numbers("Cone", "Degrees from its axis", &light->outer_degrees, 1,
                    fmaxf(light->inner_degrees, 1), 90))
        json_put(changes, "outer_angle", json_floats(&light->outer_degrees, 1));
    bool casts = !light->no_shadow;
    if (row_switch("Casts shadow", NULL, &casts))
        json_put(changes, "shadows", cJSON_CreateBool(casts));
    light->no_shadow = !casts;
}

/* `place` is the light's index in the scene's "lights", if it is not on a node. */
static void edit_light(viewer *view, veneer_light *lights, uint32_t index, int place) {
    veneer_scene *scene = view->shown.scene;
    veneer_scene_info info = veneer_describe_scene(scene);
    veneer_light *light = &lights[index];
    cJSON *changes = cJSON_CreateObject();
    show_light(light, info.origin, changes);
    bool removed = !light->on_node && ui_button("Remove", true, 0);
    cJSON *root = changes->child || removed ? editor_begin(view) : NULL;
    if (root) {
        cJSON *stated =
            light->on_node
                ? json_get(view->editing.draft.nodes
                               .items[veneer_describe_node(scene, light->node).scene_node]
                               .json,
                           "light")
                : cJSON_GetArrayItem(open_lights(view, root), place);
        for (const cJSON *each = changes->child; each; each = each->next)
            json_put(stated, each->string, cJSON_Duplicate(each, true));
        if (removed)
            cJSON_DeleteItemFromArray(open_lights(view, root), place);
        veneer_error error;
        editor_end(view, !removed && veneer_set_lights(scene, lights, info.light_count, &error));
    }
    cJSON_Delete(changes);
}

/* Adds a light at the camera, with an intensity that gives the camera's target a moderate light. */
static void add_light(viewer *view, veneer_light_type type) {
    cJSON *root = editor_begin(view);
    if (!root)
        return;
    veneer_camera camera = orbit_in_scene(&view->shown.orbit, view->shown.scene);
    veneer_light light = {.type = type};
    glm_vec3_copy(camera.position, light.position);
    glm_vec3_sub(camera.target, camera.position, light.direction);
    light.intensity =
        type == VENEER_LIGHT_DIRECTIONAL ? 0.5f : 0.5f * glm_vec3_norm2(light.direction);
    glm_vec3_normalize(light.direction);
    cJSON_AddItemToArray(open_lights(view, root), settings_json_light(&light));
    editor_end(view, false);
}

static void show_lights(viewer *view) {
    static const char *const types[] = {"Directional", "Point", "Spot"};
    veneer_scene *scene = view->shown.scene;
    uint32_t count = veneer_describe_scene(scene).light_count;
    veneer_light *lights = arena_take(&view->scratch, count, sizeof *lights);
    for (uint32_t i = 0; i < count; i++)
        lights[i] = veneer_describe_light(scene, i);
    int place = 0;
    for (uint32_t i = 0; i < count && i < MOST_LISTED; place += !lights[i++].on_node) {
        ui_push_id(i);
        bool open = ui_section(
            arena_format(&view->scratch, "%s light %u", types[lights[i].type], i + 1), i == 0);
        if (open && lights[i].on_node && veneer_describe_node(scene, lights[i].node).in_model)
            ui_text(TONE_DIM, "This light is part of a model. Hide its node to turn it off.");
        else if (open)
            edit_light(view, lights, i, place);
        ui_pop_id();
    }
    if (!ui_section("Add a light where the camera is", true))
        return;
    for (veneer_light_type type = 0; type < COUNT_OF(types); type++) {
        if (type)
            ui_same_line(0);
        if (ui_button(types[type], true, 0))
            add_light(view, type);
    }
}

void lighting_panel(viewer *view) {
    if (ui_section("Environment", true))
        show_settings(view, true);
    if (ui_section("Picture", true))
        show_settings(view, false);
    show_lights(view);
}
