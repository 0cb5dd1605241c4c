/* The Material panel. Its controls are made from the plugin's table of parameters. */
#include "base/file.h"
#include "cli/json_output.h"
#include "viewer/editor.h"
#include "viewer/materials.h"
#include "viewer/panels/browser.h"
#include "viewer/panels/controls.h"
#include "viewer/panels/parts.h"
#include "viewer/textures.h"
#include "viewer/trial.h"

#include <math.h>
#include <string.h>

/* If a plugin has more parameters than the first limit, the rarer ones go into a closed section. */
enum { MOST_UNFOLDED = 20, MOST_LISTED = 500 };

static void show_texture(viewer *view, uint32_t param, const veneer_param_info *info) {
    preview small = info->is_set ? previews_get(view->thumbnails, info) : (preview){0};
    const char *name = info->is_set ? path_name(info->text) : "none";
    const char *within_model = info->embedded ? strstr(name, ": ") : NULL;
    if (ui_slot(small.texture, within_model ? within_model + 2 : name,
                info->is_set ? TONE_PLAIN : TONE_DIM))
        browser_open(view, BROWSE_TEXTURE, param, info->is_set ? info->text : view->edited->path);
    if (small.texture)
        ui_hint(arena_format(&view->scratch, "%s\n%d × %d", info->text, small.width, small.height),
                small.texture, (float)small.width / (float)small.height);
    else
        ui_hint("Click to pick an image, or drop one here", 0, 0);
}

/* The new value, or NULL. */
static cJSON *show_value(veneer_param_info info) {
    const veneer_param *declared = info.declared;
    uint32_t type = declared->type;
    int count = (int)plugin_type_components(type), chosen = (int)info.numbers[0];
    bool on = info.numbers[0] != 0, has_range = declared->minimum != 0 || declared->maximum != 0;
    char typed[1024];
    if (declared->count) {
        ui_text(TONE_DIM, "%s",
                declared->flags & VENEER_PARAM_MATRIX ? plugin_param_type_name(declared)
                                                      : info.value);
        return NULL;
    }
    switch (type) {
    case VENEER_BOOL:
        return ui_checkbox("", &on) ? cJSON_CreateBool(on) : NULL;
    case VENEER_CHOICE:
        return control_choice(declared->choices, &chosen) ? json_text(declared->choices[chosen])
                                                          : NULL;
    case VENEER_TEXT:
        text_format(typed, sizeof typed, "%s", info.text);
        return ui_text_field(typed, sizeof typed) ? json_text(typed) : NULL;
    case VENEER_COLOR:
    case VENEER_COLOR_ALPHA:
        if (!control_color(info.numbers, count))
            return NULL;
        for (int i = 0; has_range && i < count; i++)
            info.numbers[i] = fminf(fmaxf(info.numbers[i], declared->minimum), declared->maximum);
        return json_floats(info.numbers, (size_t)count);
    default:
        return control_numbers(info.numbers, count,
                               has_range ? declared->minimum : -VENEER_UNBOUNDED,
                               has_range ? declared->maximum : VENEER_UNBOUNDED, type == VENEER_INT)
                   ? json_floats(info.numbers, (size_t)count)
                   : NULL;
    }
}

/* A colour picker stops at white, so an emissive colour also gets a control for its brightness. */
static void show_strength(viewer *view, veneer_param_info info) {
    float before = fmaxf(info.numbers[0], fmaxf(info.numbers[1], info.numbers[2])),
          strength = before;
    if (before == 0)
        return;
    ui_begin_row(TONE_DIM, "  strength", "Of its brightest channel", true);
    bool changed = control_numbers(&strength, 1, 0.001f, VENEER_UNBOUNDED, false);
    ui_end_row(NULL);
    for (int i = 0; i < 3; i++)
        info.numbers[i] = info.numbers[i] / before * strength;
    if (changed)
        editor_set_param(view, info.name, json_floats(info.numbers, 3));
}

/* One row for each item of an array, or each column of a matrix. */
static void show_items(viewer *view, uint32_t material, uint32_t param, veneer_param_info info) {
    uint32_t count, width = plugin_type_components(info.declared->type);
    const float *numbers = veneer_describe_array(view->shown.scene, material, param, &count);
    veneer_param single = *info.declared;
    single.count = 0;
    info.declared = &single;
    cJSON *items = cJSON_CreateArray();
    bool changed = false;
    ui_push_id(param);
    for (uint32_t i = 0; i < count; i++, numbers += width) {
        memcpy(info.numbers, numbers, width * sizeof *numbers);
        const char *label = single.flags & VENEER_PARAM_MATRIX ? "column" : "item";
        ui_begin_row(TONE_DIM, arena_format(&view->scratch, "  %s %u", label, i), NULL, true);
        cJSON *edited = show_value(info);
        ui_end_row(NULL);
        changed |= edited != NULL;
        cJSON_AddItemToArray(items, edited ? edited : json_floats(numbers, width));
    }
    ui_pop_id();
    if (changed)
        editor_set_param(view, info.name, items);
    else
        cJSON_Delete(items);
}

static void show_param(viewer *view, uint32_t material, uint32_t param) {
    veneer_param_info info = veneer_describe_param(view->shown.scene, material, param);
    const char *description = info.declared->description;
    bool is_texture = info.declared->type == VENEER_TEXTURE;
    ui_begin_row(info.is_set ? TONE_PLAIN : TONE_DIM, info.name,
                 arena_format(&view->scratch, "%s\n%s", info.name, description ? description : ""),
                 true);
    if (is_texture)
        show_texture(view, param, &info);
    cJSON *value = is_texture ? NULL : show_value(info);
    bool reset =
        ui_end_row(!info.is_set ? NULL : "Back to the model's value, or else the plugin's");
    if (is_texture && view->dropped && ui_is_under_pointer()) {
        textures_assign(view, param, view->dropped, false);
        view->dropped = NULL;
    }
    if (value || reset)
        editor_set_param(view, info.name, value);
    if (info.declared->count)
        show_items(view, material, param, info);
    else if (info.declared->role == VENEER_ROLE_EMISSIVE)
        show_strength(view, info);
}

/* Sorts parameters by role, which puts each map beside its factor. A parameter with no role stays
 * after the one that it is declared after. */
static void show_params(viewer *view, uint32_t material) {
    const veneer_scene *scene = view->shown.scene;
    uint32_t count = veneer_describe_material(scene, material).param_count, last_role = 0;
    uint32_t *ranks = arena_take(&view->scratch, count, sizeof *ranks);
    for (uint32_t i = 0; count > MOST_UNFOLDED && i < count; i++) {
        uint32_t role = veneer_describe_param(scene, material, i).declared->role;
        ranks[i] = role || !i ? role : ranks[i - 1];
        last_role = ranks[i] > last_role ? ranks[i] : last_role;
    }
    for (uint32_t rank = 0; rank <= last_role && rank <= UINT8_MAX; rank++) {
        if (rank == VENEER_ROLE_EMISSIVE_MAP + 1 && !ui_section("More", false))
            return;
        for (uint32_t i = 0; i < count; i++)
            if (ranks[i] == rank)
                show_param(view, material, i);
    }
}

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
    cJSON *stated = changed ? editor_begin_material(view) : NULL;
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
            bool picked = ui_item(veneer_describe_material(scene, i).name, i == now);
            for (uint32_t object = 0; picked && object < info.object_count; object++) {
                if (veneer_describe_object(scene, object).material == i) {
                    view->shown.selected = mark_object(scene, object);
                    view->needs_drawing = true;
                    break;
                }
            }
        }
        ui_end_choice();
    }
    ui_end_row(NULL);
}

static void pick_plugin(viewer *view, uint32_t object, const char *now) {
    ui_begin_row(TONE_PLAIN, "Plugin", "Another plugin keeps the values that it has a use for",
                 true);
    if (ui_begin_choice(now)) {
        const char **names = materials_list(view, &view->scratch);
        uint32_t entry_count = veneer_describe_scene(view->shown.scene).material_name_count;
        for (uint32_t i = 0; names[i]; i++) {
            if (entry_count && (i == 0 || i == entry_count))
                ui_text(TONE_TITLE, i ? "Plugins" : "Or another of the scene's materials");
            if (ui_item(names[i], strcmp(names[i], now) == 0) && editor_begin(view)) {
                trial_replace_material(view, object, names[i]);
                editor_end(view, false);
            }
        }
        ui_end_choice();
    }
    ui_end_row(NULL);
}

void material_panel(viewer *view) {
    uint32_t object = viewer_current_object(view);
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
        show_params(view, info.material);
}
