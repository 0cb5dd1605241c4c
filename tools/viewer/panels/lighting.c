/* The environment, the exposure and the lights. */
#include "base/file.h"
#include "viewer/actions.h"
#include "viewer/arrange/adding.h"
#include "viewer/arrange/lights.h"
#include "viewer/editor.h"
#include "viewer/panels/browser.h"
#include "viewer/panels/controls.h"
#include "viewer/panels/light.h"
#include "viewer/panels/parts.h"

#include <math.h>
#include <string.h>

enum { MOST_LISTED = 64 };

static const file_question panorama_question = {"Pick a panorama", image_has_extension,
                                                editor_set_environment, NULL, NULL};

static void pick_environment(viewer *view, const char *label, const char *now) {
    ui_begin_row(TONE_PLAIN, label, "Light from all around. An image may be dropped here", false);
    if (ui_begin_choice(now ? path_name(now) : "none")) {
        if (ui_item("none", !now))
            editor_set_environment(view, NULL);
        if (ui_item("studio", now && strcmp(now, "studio") == 0))
            editor_set_environment(view, "studio");
        if (ui_item("a file…", false))
            browser_open(view, &panorama_question,
                         now && strchr(now, '/') ? now : view->edited->path);
        ui_end_choice();
    }
    ui_end_row(NULL);
    if (view->dropped && image_has_extension(view->dropped) && ui_is_under_pointer()) {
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

static void show_lights(viewer *view) {
    uint32_t count = veneer_describe_scene(view->shown.scene).light_count;
    for (uint32_t i = 0; i < count && i < MOST_LISTED; i++) {
        ui_push_id(i);
        if (ui_section(lights_label(view, i), i == 0)) {
            light_show(view, i);
            if (!veneer_describe_light(view->shown.scene, i).on_node &&
                ui_button("Remove", true, 0)) {
                stage_select_light(&view->shown, i);
                action_call(view, adding_delete, NULL);
            }
        }
        ui_pop_id();
    }
    if (!ui_section("Add a light", true))
        return;
    for (const char *const *type = light_type_labels; *type; type++) {
        if (type > light_type_labels)
            ui_same_line(0);
        if (ui_button(*type, true, 0))
            action_call(view, adding_light, *type);
    }
}

void lighting_panel(viewer *view) {
    if (ui_section("Environment", true))
        show_settings(view, true);
    if (ui_section("Picture", true))
        show_settings(view, false);
    show_lights(view);
}
