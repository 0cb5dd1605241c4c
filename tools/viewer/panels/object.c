/* The Object panel: the selected node's place in the scene, or the selected light. */
#include "cli/json_output.h"
#include "viewer/actions.h"
#include "viewer/arrange/adding.h"
#include "viewer/arrange/lights.h"
#include "viewer/arrange/movable.h"
#include "viewer/draft.h"
#include "viewer/editor.h"
#include "viewer/panels/controls.h"
#include "viewer/panels/light.h"
#include "viewer/panels/parts.h"

static void set_key(viewer *view, const char *key, cJSON *value) {
    if (!editor_begin(view)) {
        cJSON_Delete(value);
        return;
    }
    json_put(draft_node(view, view->shown.selected_node), key, value);
    editor_end(view, false);
}

static void show_name(viewer *view, const cJSON *stated) {
    const char *name = cJSON_GetStringValue(json_get(stated, "name"));
    char typed[256];
    text_format(typed, sizeof typed, "%s", name ? name : "");
    ui_begin_row(TONE_PLAIN, "Name", "Type a name, and press Enter", false);
    if (ui_text_field(typed, sizeof typed))
        set_key(view, "name", *typed ? json_text(typed) : NULL);
    ui_end_row(NULL);
}

static void show_placement(viewer *view, const cJSON *stated) {
    placement placed = placement_read(stated);
    lens seen = lens_of(view);
    float step = lens_pixel_size(&seen, view->shown.orbit.camera.target);
    float largest =
        fmaxf(fmaxf(fabsf(placed.scale[0]), fabsf(placed.scale[1])), fabsf(placed.scale[2]));
    float size = largest, size_step = fmaxf(largest / 200, 1e-6f);
    bool changed = row_dragged("Position", "X, Y and Z. Drag a number, or click it to type",
                               placed.translation, 3, step);
    changed |= row_dragged("Rotation", "Degrees about X, then Y, then Z", placed.degrees, 3, 0.5f);
    changed |= row_dragged("Scale", "Along its own X, Y and Z", placed.scale, 3, size_step);
    if (row_dragged("  all three", "Changes the three numbers in proportion", &size, 1,
                    size_step) &&
        size > 0 && largest > 0) {
        for (int axis = 0; axis < 3; axis++)
            placed.scale[axis] =
                round_to(placed.scale[axis] / largest * size, round_step(size / 1e5f));
        changed = true;
    }
    if (changed)
        movable_place(view, &placed);
}

static void show_node(viewer *view, const cJSON *stated) {
    show_name(view, stated);
    show_placement(view, stated);
    bool casts = !cJSON_IsFalse(json_get(stated, "shadows"));
    if ((json_get(stated, "mesh") || json_get(stated, "children")) &&
        row_switch("Casts shadow", NULL, &casts))
        set_key(view, "shadows", casts ? NULL : cJSON_CreateFalse());
}

static void add_button(viewer *view, const char *label, action_function *call, const char *help) {
    if (ui_button(label, true, 0))
        action_call(view, call, NULL);
    ui_hint(help, 0, 0);
}

void object_panel(viewer *view) {
    const stage *shown = &view->shown;
    uint32_t node = shown->selected_node, light = stage_light(shown);
    const scene_json *stated = node == VENEER_NONE ? NULL : editor_read(view);
    if (!stated && light == VENEER_NONE) {
        ui_text(TONE_DIM, "Click an object or a light, in the picture or in the list of nodes. "
                          "The Add button makes new ones.");
        return;
    }
    if (stated)
        show_node(view, scene_json_node(stated, stage_place_of(shown, node)));
    if (light != VENEER_NONE) {
        ui_heading(lights_label(view, light));
        ui_push_id(light);
        light_show(view, light);
        ui_pop_id();
    }
    add_button(view, "Duplicate", adding_duplicate, "Ctrl+D");
    ui_same_line(0);
    add_button(view, "Delete", adding_delete, "The Delete key");
    if (shown->selected.object == VENEER_NONE)
        return;
    ui_same_line(0);
    add_button(view, "Set on the floor", adding_set_on_floor,
               "Moves it up or down to the lowest point of all the other objects");
}
