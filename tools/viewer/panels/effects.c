/* The Effects panel: the scene's effects, in the order that they run. */
#include "cli/json_output.h"
#include "viewer/editor.h"
#include "viewer/panels/params.h"
#include "viewer/panels/parts.h"

static void offer_effects(viewer *view) {
    if (!ui_begin_menu("Add an effect"))
        return;
    for (const char *const *name = loader_plugin_names(view->scenes, true); *name; name++) {
        cJSON *effects = ui_item(*name, false) ? editor_begin_effects(view) : NULL;
        if (effects) {
            cJSON_AddItemToArray(effects, json_text(*name));
            editor_end(view, false);
        }
    }
    ui_end_menu();
}

/* With a step of zero, it removes the effect. */
static void move_effect(viewer *view, int place, int step) {
    cJSON *effects = editor_begin_effects(view);
    if (!effects)
        return;
    cJSON *moved = cJSON_DetachItemFromArray(effects, place);
    if (step)
        cJSON_InsertItemInArray(effects, place + step, moved);
    else
        cJSON_Delete(moved);
    if (!effects->child)
        json_put(view->editing.draft->root, "effects", NULL);
    editor_end(view, false);
}

static void show_effect(viewer *view, uint32_t place) {
    const veneer_scene *scene = view->shown.scene;
    const char *name = veneer_describe_material(scene, veneer_describe_effect(scene, place)).plugin;
    if (!ui_section(arena_format(&view->scratch, "%u. %s", place + 1, name), true))
        return;
    params_show(view, (material_user){VENEER_NONE, place});
    if (ui_button("Run earlier", place > 0, 0))
        move_effect(view, (int)place, -1);
    ui_same_line(0);
    if (ui_button("Run later", veneer_describe_effect(scene, place + 1) != VENEER_NONE, 0))
        move_effect(view, (int)place, 1);
    ui_same_line(0);
    if (ui_button("Remove", true, 0))
        move_effect(view, (int)place, 0);
}

void effects_panel(viewer *view) {
    offer_effects(view);
    uint32_t place = 0;
    for (; veneer_describe_effect(view->shown.scene, place) != VENEER_NONE; place++) {
        ui_push_id(place);
        show_effect(view, place);
        ui_pop_id();
    }
    if (!place)
        ui_text(TONE_DIM,
                "An effect, such as bloom, runs on the finished picture. This scene has none.");
}
