/* The questions that must be answered before anything else is done. */
#include "base/file.h"
#include "viewer/actions.h"
#include "viewer/drops.h"
#include "viewer/notices.h"
#include "viewer/panels/browser.h"
#include "viewer/panels/parts.h"

static void ask_about_changes(viewer *view) {
    ui_begin_dialog("Unsaved changes", 24);
    ui_text(TONE_PLAIN, "Save your changes to %s?",
            notice_name(&view->scratch, view->edited->input));
    if (ui_button("Save changes", true, 0))
        action_queue(view, ACTION_SAVE_AND_LEAVE, NULL);
    ui_same_line(0);
    if (ui_button("Discard", true, 0))
        action_queue(view, ACTION_DISCARD_AND_LEAVE, NULL);
    ui_same_line(0);
    if (ui_button("Cancel", true, 0))
        view->pending_exit.kind = ACTION_NONE;
    ui_end_dialog();
}

static void ask_about_dropped_models(viewer *view) {
    size_t count = view->dropped_models.count;
    const char *first = view->dropped_models.items[0];
    ui_begin_dialog("Add or open", 24);
    ui_text(TONE_PLAIN, "%s%s", path_name(first),
            count > 1 ? arena_format(&view->scratch, " and %zu more", count - 1) : "");
    if (ui_button("Add to the scene", true, 0))
        action_call(view, drops_add_models, NULL);
    ui_same_line(0);
    bool opens = ui_button("Open instead", count == 1, 0);
    if (opens)
        action_queue(view, ACTION_OPEN, first);
    ui_same_line(0);
    if (ui_button("Cancel", true, 0) || opens)
        drops_forget_models(view);
    ui_end_dialog();
}

void dialogs_show(viewer *view) {
    bool has_dialog = viewer_has_dialog(view);
    if (view->pending_exit.kind)
        ask_about_changes(view);
    else if (view->files.question)
        browser_show(view);
    else if (view->dropped_models.count)
        ask_about_dropped_models(view);
    else if (view->had_dialog)
        ui_close_popups();
    view->had_dialog = has_dialog;
}
