/* How the scene is looked at: none of this is saved, unless the camera is kept. */
#include "viewer/actions.h"
#include "viewer/editor.h"
#include "viewer/materials.h"
#include "viewer/panels/controls.h"
#include "viewer/panels/parts.h"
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

static void pick_right_side(viewer *view, const char *const *channels) {
    split_view *split = &view->split;
    ui_begin_row(TONE_PLAIN, "Compare", "Split the picture, with something else on the right (V)",
                 false);
    if (ui_begin_choice(split_label(view))) {
        if (ui_item("off", split->kind == SPLIT_NONE))
            split_show(view, SPLIT_NONE);
        if (ui_item("no normal maps", split->kind == SPLIT_FLAT))
            split_show(view, SPLIT_FLAT);
        if (split->high_poly && ui_item("the high-poly", split->kind == SPLIT_HIGH_POLY))
            split_show(view, SPLIT_HIGH_POLY);
        ui_text(TONE_TITLE, "Material");
        for (const char **name = materials_list(view, &(size_t){0}); *name; name++) {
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
    if (ui_button("Keep this view", true, 0))
        editor_keep_view(view);
    ui_hint("Make it the scene's camera, which veneer render then uses", 0, 0);
    ui_same_line(0);
    if (ui_button("Screenshot", true, 0))
        action_queue(view, ACTION_SCREENSHOT, NULL);
    bool has_normal_maps = !options->no_normal_maps;
    view->needs_drawing |= ui_checkbox("Normal maps", &has_normal_maps);
    options->no_normal_maps = !has_normal_maps;
    view->needs_drawing |= ui_checkbox("Wireframe", &options->wireframe);
    view->needs_drawing |= ui_checkbox("Tangent frames", &options->tangent_frames);
    bool shows_lights = !view->hides_lights;
    ui_checkbox("Icons for lights", &shows_lights);
    view->hides_lights = !shows_lights;
    ui_checkbox("Circle the light", &view->circles_light);
    view->needs_drawing |= ui_checkbox("Refine when still", &view->refines);
}
