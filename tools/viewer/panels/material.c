/* The Material panel. */
#include "base/file.h"
#include "viewer/editor.h"
#include "viewer/materials.h"
#include "viewer/panels/browser.h"
#include "viewer/panels/controls.h"
#include "viewer/panels/params.h"
#include "viewer/panels/parts.h"
#include "viewer/trial.h"

#include <string.h>

enum { MOST_LISTED = 500 };

/* One control sets the tiling of all the material's maps. It is not offered if a map is embedded in
 * a model. */
static void show_tiling(viewer *view, uint32_t material) {
    const veneer_scene *scene = view->shown.scene;
    uint32_t count = veneer_describe_material(scene, material).param_count, map_count = 0;
    veneer_param_info *maps = arena_take(&view->scratch, count, sizeof *maps);
    for (uint32_t i = 0; i < count; i++) {
        veneer_param_info info = maps[map_count] = veneer_describe_param(scene, material, i);
        if (info.embedded)
            return;
        map_count += info.declared->type == VENEER_TEXTURE && info.is_set &&
                     !info.declared->sampler &&
                     !(info.declared->flags & (VENEER_PARAM_LOOKUP | VENEER_PARAM_NO_UVS));
    }
    if (!map_count)
        return;
    float *repeat = maps[0].repeat;
    ui_begin_row(TONE_PLAIN, "Tiling", "How often all of its maps repeat, along U and V", true);
    bool changed = control_numbers(repeat, 2, 0.001f, VENEER_UNBOUNDED, false);
    ui_end_row(NULL);
    cJSON *stated = changed ? editor_begin_material(view, viewer_current_user(view)) : NULL;
    if (!stated)
        return;
    cJSON *params = json_open(stated, "params", NULL);
    for (uint32_t i = 0; i < map_count; i++) {
        cJSON *texture = json_open(params, maps[i].name, "file");
        if (!json_get(texture, "file"))
            json_put(texture, "file", json_path(view->edited->path, maps[i].text));
        json_put(texture, "repeat", json_floats(repeat, 2));
    }
    editor_end(view, false);
}

static void pick_material(viewer *view, uint32_t now) {
    veneer_scene *scene = view->shown.scene;
    ui_begin_row(TONE_PLAIN, "Material", "Which of the scene's materials these controls are for",
                 true);
    if (ui_begin_choice(veneer_describe_material(scene, now).name)) {
        veneer_scene_info info = veneer_describe_scene(scene);
        for (uint32_t i = 0; i < info.material_count && i < MOST_LISTED; i++) {
            veneer_material_info each = veneer_describe_material(scene, i);
            bool picked = !each.is_effect && ui_item(each.name, i == now);
            for (uint32_t object = 0; picked && object < info.object_count; object++) {
                if (veneer_describe_object(scene, object).material == i) {
                    stage_select_object(&view->shown, object);
                    view->needs_drawing = true;
                    break;
                }
            }
        }
        ui_end_choice();
    }
    ui_end_row(NULL);
}

static const file_question plugin_question = {"Try a plugin", plugin_has_extension,
                                              materials_drop_plugin, NULL, NULL};

static void pick_plugin(viewer *view, uint32_t object, const char *now) {
    ui_begin_row(TONE_PLAIN, "Plugin", "Another plugin keeps the values that it has a use for",
                 true);
    if (ui_begin_choice(now)) {
        size_t entry_count;
        const char **names = materials_list(view, &entry_count);
        for (uint32_t i = 0; names[i]; i++) {
            if (entry_count && (i == 0 || i == entry_count))
                ui_text(TONE_TITLE, i ? "Plugins" : "Or another of the scene's materials");
            if (ui_item(names[i], strcmp(names[i], now) == 0) && editor_begin(view)) {
                trial_replace_material(view, object, names[i]);
                editor_end(view, false);
            }
        }
        if (ui_item("try a file…", false))
            browser_open(view, &plugin_question, view->edited->path);
        ui_end_choice();
    }
    ui_end_row(NULL);
}

void material_panel(viewer *view) {
    uint32_t object = stage_current_object(&view->shown);
    if (object == VENEER_NONE) {
        ui_text(TONE_DIM, "The scene has no objects.");
        return;
    }
    veneer_object_info info = veneer_describe_object(view->shown.scene, object);
    ui_heading(path_name(info.name));
    ui_hint(arena_format(&view->scratch, "%s\nTriangles: %u", info.name, info.triangle_count), 0,
            0);
    pick_material(view, info.material);
    pick_plugin(view, object, veneer_describe_material(view->shown.scene, info.material).plugin);
    show_tiling(view, info.material);
    if (ui_section("Parameters", true))
        params_show(view, viewer_current_user(view));
}
