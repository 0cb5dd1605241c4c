/* The scene's nodes. */
#include "base/file.h"
#include "viewer/draft.h"
#include "viewer/editor.h"
#include "viewer/panels/parts.h"
#include "viewer/trial.h"

/* More would slow every frame, and no one scrolls so far: a click in the picture finds the rest. */
enum { MOST_SIBLINGS = 500, OPEN_LEVELS = 2 };

static bool is_within(const veneer_scene *scene, uint32_t node, uint32_t ancestor) {
    while (node != VENEER_NONE && node != ancestor)
        node = veneer_describe_node(scene, node).parent;
    return node == ancestor;
}

/* Selects the node's first object or, if one of its objects is already selected, the next one. */
static void select_node(viewer *view, uint32_t node) {
    veneer_scene *scene = view->shown.scene;
    uint32_t count = veneer_describe_scene(scene).object_count, now = view->shown.selected.object;
    bool goes_on =
        now != VENEER_NONE && is_within(scene, veneer_describe_object(scene, now).node, node);
    uint32_t found = VENEER_NONE;
    for (uint32_t i = goes_on ? now + 1 : 0; found == VENEER_NONE && i < count; i++)
        found = is_within(scene, veneer_describe_object(scene, i).node, node) ? i : found;
    view->shown.selected = mark_object(scene, found);
    view->needs_drawing = true;
}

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
            .chosen = node == selected,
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
            editor_end(view, false);
        }
        node = info.next_sibling;
    }
    if (node != VENEER_NONE)
        ui_text(TONE_DIM, "and more");
}

void tree_panel(viewer *view) {
    veneer_scene *scene = view->shown.scene;
    uint32_t object = view->shown.selected.object;
    if (ui_section("Nodes", true))
        show_siblings(view, veneer_describe_scene(scene).first_node,
                      object == VENEER_NONE ? object : veneer_describe_object(scene, object).node,
                      0);
}
