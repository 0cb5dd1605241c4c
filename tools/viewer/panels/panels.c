#include "viewer/panels/panels.h"

#include "viewer/actions.h"
#include "viewer/editor.h"
#include "viewer/notices.h"
#include "viewer/panels/browser.h"
#include "viewer/panels/parts.h"
#include "viewer/picture.h"
#include "viewer/split.h"
#include "viewer/trial.h"

static const float VIEW_PANEL_LINES = 20;

static void add_action(viewer *view, const char *label, bool enabled, action_kind kind,
                       const char *help) {
    ui_same_line(0);
    if (ui_button(label, enabled, 0))
        action_queue(view, kind, NULL);
    ui_hint(help, 0, 0);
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

static void show_left(viewer *view) {
    const document *edited = view->edited;
    ui_begin_panel("left",
                   (ui_rect){0, 0, (float)picture_margin(view, false), (float)view->shape.height});
    if (ui_button("Open", true, 0))
        browser_open(view, BROWSE_INPUT, 0, edited->path);
    ui_hint("A scene, a model or a folder of maps (Ctrl+O)", 0, 0);
    add_action(view, "Save", true, ACTION_SAVE,
               arena_format(&view->scratch, "%s %s (Ctrl+S)",
                            edited->kind == INPUT_SCENE ? "To" : "As a new scene,", edited->path));
    add_action(view, "Undo", edited->current > 0, ACTION_UNDO, "Ctrl+Z");
    add_action(view, "Redo", edited->current + 1 < edited->versions.count, ACTION_REDO,
               "Ctrl+Shift+Z");
    offer_to_keep(view);
    bool is_tall = (float)view->shape.height > 1.5f * VIEW_PANEL_LINES * ui_line_height();
    ui_begin_scrolling("tree", is_tall ? -VIEW_PANEL_LINES : VIEW_PANEL_LINES / 2);
    tree_panel(view);
    ui_end_scrolling();
    ui_begin_scrolling("view", 0);
    view_panel(view);
    ui_end_scrolling();
    ui_end_window();
}

static void show_right(viewer *view) {
    static const char *const labels[TAB_COUNT] = {"Material", "Lighting", "Check"};
    static void (*const tabs[TAB_COUNT])(viewer *) = {material_panel, lighting_panel, check_panel};
    float width = (float)picture_margin(view, true);
    ui_begin_panel(
        "right", (ui_rect){(float)view->shape.width - width, 0, width, (float)view->shape.height});
    ui_tabs(labels, TAB_COUNT, &view->tab);
    ui_begin_scrolling(labels[view->tab], 0);
    if (view->tab == TAB_MATERIAL)
        model_panel(view);
    tabs[view->tab](view);
    ui_end_scrolling();
    ui_end_window();
}

static void ask_about_changes(viewer *view) {
    ui_begin_dialog("Unsaved changes", 24);
    ui_text(TONE_PLAIN, "Save your changes to %s?",
            notice_name(&view->scratch, view->edited->input));
    if (ui_button("Save changes", true, 0))
        action_queue(view, ACTION_SAVE_AND_LEAVE, NULL);
    add_action(view, "Discard", true, ACTION_DISCARD_AND_LEAVE, NULL);
    ui_same_line(0);
    if (ui_button("Cancel", true, 0))
        view->pending_exit.kind = ACTION_NONE;
    ui_end_dialog();
}

bool panels_run(viewer *view) {
    arena_free(&view->scratch);
    ui_begin_frame(view->shape);
    bool had_dialog = view->pending_exit.kind || view->files.purpose;
    float share = view->split.share;
    if (picture_margin(view, false)) {
        show_left(view);
        show_right(view);
    }
    overlays_show(view);
    view->needs_presenting |= share != view->split.share;
    if (view->pending_exit.kind)
        ask_about_changes(view);
    else if (view->files.purpose)
        browser_show(view);
    else if (view->had_dialog)
        ui_close_popups();
    view->had_dialog = had_dialog;
    bool changed = ui_end_frame();
    actions_run(view);
    split_update(view);
    return changed;
}
