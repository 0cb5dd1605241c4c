/* How the scene is looked at: none of this is saved, unless the camera is kept. */
#include "input/settings_json.h"
#include "viewer/actions.h"
#include "viewer/editor.h"
#include "viewer/materials.h"
#include "viewer/notices.h"
#include "viewer/panels/controls.h"
#include "viewer/panels/parts.h"
#include "viewer/picture.h"
#include "viewer/split.h"

#include <string.h>

static void pick_camera(viewer *view) {
    const char *now = view->shown.source.camera;
    ui_begin_row(TONE_PLAIN, "Camera", NULL, false);
    if (ui_begin_choice(now ? now : "the scene's")) {
        if (ui_item("the scene's", !now))
            action_queue(view, ACTION_CAMERA, NULL);
        if (ui_item("fit", now && strcmp(now, "fit") == 0))
            action_queue(view, ACTION_CAMERA, "fit");
        uint32_t count = veneer_describe_scene(view->shown.scene).node_count;
        for (uint32_t node = 0; node < count; node++) {
            veneer_node_info info = veneer_describe_node(view->shown.scene, node);
            if (info.has_camera && info.name &&
                ui_item(info.name, now && strcmp(now, info.name) == 0))
                action_queue(view, ACTION_CAMERA, info.name);
        }
        ui_end_choice();
    }
    ui_end_row(NULL);
}

static void keep_camera(viewer *view) {
    cJSON *root = editor_begin(view);
    if (!root)
        return;
    /* The scene's own camera is shown widened beside the panels, which is no change to keep. */
    orbit kept = view->shown.orbit;
    if (!kept.moved) {
        veneer_camera own = veneer_get_camera(view->shown.scene, picture_aspect(view));
        bool is_widened = own.fov_y_degrees != kept.camera.fov_y_degrees ||
                          own.ortho_height != kept.camera.ortho_height;
        orbit_place(&kept, &own);
        view->shown.orbit.moved = !is_widened; /* so that the reload leaves the picture as it is */
    }
    veneer_camera camera = orbit_in_scene(&kept, view->shown.scene);
    json_put(root, "camera", settings_json_camera(&camera));
    free(view->editing.wanted.camera);
    view->editing.wanted.camera = NULL;
    editor_end(view, false);
    notify(view, TONE_PLAIN, "This view is now the scene's camera");
}

static void pick_right_side(viewer *view, const char *const *channels) {
    split_view *split = &view->split;
    ui_begin_row(TONE_PLAIN, "Compare", "Split the picture, with something else on the right (V)",
                 false);
    if (ui_begin_choice(split_label(view))) {
        if (ui_item("off", split->kind == SPLIT_NONE))
            split_show(view, SPLIT_NONE);
        if (ui_item("no normal maps", split->kind == SPLIT_FLAT))
            split_show(view, SPLIT_FLAT);
        ui_text(TONE_TITLE, "Material");
        for (const char **name = materials_list(view, &view->scratch); *name; name++) {
            if (ui_item(*name,
                        split->kind == SPLIT_MATERIAL && strcmp(*name, split->material) == 0)) {
                text_format(split->material, sizeof split->material, "%s", *name);
                split_show(view, SPLIT_MATERIAL);
            }
        }
        ui_text(TONE_TITLE, "Channel");
        for (veneer_channel i = 0; channels[i]; i++) {
            if (ui_item(channels[i], split->kind == SPLIT_CHANNEL && split->channel == i)) {
                split->channel = i;
                split_show(view, SPLIT_CHANNEL);
            }
        }
        ui_end_choice();
    }
    ui_end_row(NULL);
}

void view_panel(viewer *view) {
    if (!ui_section("View", true))
        return;
    veneer_frame *options = &view->options;
    const char *channels[VENEER_CHANNEL_COUNT + 1] = {0};
    for (int i = 0; i < VENEER_CHANNEL_COUNT; i++)
        channels[i] = veneer_channel_name((veneer_channel)i);
    int channel = (int)options->channel;
    view->needs_drawing |= row_choice("Channel", "1 to 9, or C for the next", channels, &channel);
    options->channel = (veneer_channel)channel;
    pick_right_side(view, channels);
    pick_camera(view);
    bool has_normal_maps = !options->no_normal_maps;
    view->needs_drawing |= ui_checkbox("Normal maps", &has_normal_maps);
    options->no_normal_maps = !has_normal_maps;
    view->needs_drawing |= ui_checkbox("Wireframe", &options->wireframe);
    view->needs_drawing |= ui_checkbox("Tangent frames", &options->tangent_frames);
    ui_checkbox("Circle the light", &view->circles_light);
    view->needs_drawing |= ui_checkbox("Refine when still", &view->refines);
    if (ui_button("Keep this view", true, 0))
        keep_camera(view);
    ui_hint("Make it the scene's camera, which veneer render then uses", 0, 0);
    ui_same_line(0);
    if (ui_button("Screenshot", true, 0))
        action_queue(view, ACTION_SCREENSHOT, NULL);
}
