/* The buttons at the top of the left panel. */
#include "model/model.h"
#include "viewer/actions.h"
#include "viewer/arrange/adding.h"
#include "viewer/arrange/lights.h"
#include "viewer/editor.h"
#include "viewer/panels/browser.h"
#include "viewer/panels/files.h"
#include "viewer/panels/parts.h"
#include "viewer/trial.h"

static const file_question model_question = {"Add a model", model_has_extension, adding_model, NULL,
                                             NULL};

static void add_action(viewer *view, const char *label, bool enabled, action_kind kind,
                       const char *help) {
    ui_same_line(0);
    if (ui_button(label, enabled, 0))
        action_queue(view, kind, NULL);
    ui_hint(help, 0, 0);
}

static void offer_additions(viewer *view) {
    if (!ui_begin_menu("Add…"))
        return;
    if (ui_item("Model from a file", false))
        browser_open(view, &model_question, view->edited->path);
    if (ui_item("Floor", false))
        action_call(view, adding_floor, NULL);
    ui_text(TONE_TITLE, "Shapes");
    for (int i = 0; i < MESH_SHAPE_COUNT; i++)
        if (ui_item(mesh_shape_names[i], false))
            action_call(view, adding_shape, mesh_shape_names[i]);
    ui_text(TONE_TITLE, "Lights");
    for (const char *const *type = light_type_labels; *type; type++)
        if (ui_item(*type, false))
            action_call(view, adding_light, *type);
    ui_end_menu();
}

static void offer_to_keep(viewer *view) {
    const char *tried = trial_describe(view);
    if (!tried)
        return;
    ui_text(TONE_WARNING, "Only being tried: %s", tried);
    if (ui_button("Keep in the scene", true, 0))
        editor_keep_trial(view);
    ui_hint("What is only being tried is not saved. This makes it an edit (Enter)", 0, 0);
}

void toolbar_panel(viewer *view) {
    const document *edited = view->edited;
    if (ui_button("Open", true, 0))
        files_ask_to_open(view);
    ui_hint("A scene, a model or a folder of maps (Ctrl+O)", 0, 0);
    add_action(view, "Save", true, ACTION_SAVE,
               arena_format(&view->scratch, "%s %s (Ctrl+S)",
                            edited->kind == INPUT_SCENE ? "To" : "As a new scene,", edited->path));
    ui_same_line(0);
    if (ui_button("Save As", true, 0))
        files_ask_to_save(view);
    ui_hint("Ctrl+Shift+S", 0, 0);
    offer_additions(view);
    add_action(view, "Undo", edited->current > 0, ACTION_UNDO, "Ctrl+Z");
    add_action(view, "Redo", edited->current + 1 < edited->versions.count, ACTION_REDO,
               "Ctrl+Shift+Z");
    offer_to_keep(view);
}
