/* The scene's nodes, and after them its lights that are on no node. */
#include "base/file.h"
#include "viewer/arrange/lights.h"
#include "viewer/draft.h"
#include "viewer/editor.h"
#include "viewer/panels/parts.h"
#include "viewer/trial.h"

/* More would slow every frame, and no one scrolls so far: a click in the picture finds the rest. */
enum { MOST_SIBLINGS = 500, OPEN_LEVELS = 2 };

static const char *label_of(veneer_scene *scene, uint32_t node, const veneer_node_info *info) {
    if (info->name && *info->name)
        return info->name;
    const char *mesh = info->in_model ? NULL : veneer_describe_node_source(scene, node).mesh;
    if (mesh)
        return path_name(mesh);
    for (uint32_t i = veneer_describe_scene(scene).light_count; i-- > 0;)
        if (veneer_describe_light(scene, i).node == node)
            return "light";
    return info->has_camera ? "camera" : info->first_child == VENEER_NONE ? "node" : "group";
}

static void select_node(viewer *view, uint32_t node) {
    stage_select_node(&view->shown, node);
    if (view->shown.selected.object == VENEER_NONE && view->tab != TAB_SCENE)
        view->tab = TAB_OBJECT;
    view->needs_drawing = true;
}

static void show_siblings(viewer *view, uint32_t node, uint32_t selected, int depth) {
    veneer_scene *scene = view->shown.scene;
    for (int count = 0; node != VENEER_NONE && count < MOST_SIBLINGS; count++) {
        veneer_node_info info = veneer_describe_node(scene, node);
        ui_branch line = {
            .id = node,
            .label = label_of(scene, node, &info),
            .is_leaf = info.first_child == VENEER_NONE,
            .open_at_first =
                depth < OPEN_LEVELS || (count == 0 && info.next_sibling == VENEER_NONE),
            .chosen = node == selected || node == view->shown.selected_node,
            .visible = info.visible,
        };
        if (ui_begin_branch(&line)) {
            show_siblings(view, info.first_child, selected, depth + 1);
            ui_end_branch();
        }
        if (line.clicked)
            select_node(view, node);
        if (line.toggled && editor_begin(view)) {
            trial_end_hiding(view, info.name);
            draft_set_visible(view, node, line.visible);
            /* Ending --hide may show other nodes of the same name, which only a load does. */
            veneer_set_visible(scene, node, line.visible);
            editor_end(view, !view->shown.source.asked.hidden_count);
        }
        node = info.next_sibling;
    }
    if (node != VENEER_NONE)
        ui_text(TONE_DIM, "and more");
}

static void show_lights(viewer *view) {
    stage *shown = &view->shown;
    uint32_t count = veneer_describe_scene(shown->scene).light_count, chosen = stage_light(shown);
    for (uint32_t i = 0; i < count && i < MOST_SIBLINGS; i++) {
        if (veneer_describe_light(shown->scene, i).on_node)
            continue;
        ui_branch line = {.id = VENEER_NONE - 1 - i,
                          .label = lights_label(view, i),
                          .is_leaf = true,
                          .chosen = i == chosen,
                          .has_no_checkbox = true};
        ui_begin_branch(&line);
        if (!line.clicked)
            continue;
        stage_select_light(shown, i);
        memset(shown->orbit.light_rotation, 0, sizeof shown->orbit.light_rotation);
        view->tab = view->tab == TAB_SCENE ? TAB_SCENE : TAB_OBJECT;
        view->needs_drawing = true;
    }
}

void tree_panel(viewer *view) {
    veneer_scene *scene = view->shown.scene;
    uint32_t object = view->shown.selected.object;
    if (!ui_section("Nodes", true))
        return;
    show_siblings(view, veneer_describe_scene(scene).first_node,
                  object == VENEER_NONE ? object : veneer_describe_object(scene, object).node, 0);
    show_lights(view);
}
