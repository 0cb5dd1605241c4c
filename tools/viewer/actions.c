#include "viewer/actions.h"

#include "document/recovery.h"
#include "viewer/editor.h"
#include "viewer/picture.h"
#include "viewer/reload.h"
#include "viewer/saving.h"

#include <string.h>

void action_queue(viewer *view, action_kind kind, const char *name) {
    view->next_action.kind = kind;
    text_format(view->next_action.name, sizeof view->next_action.name, "%s", name ? name : "");
}

void action_call(viewer *view, action_function *call, const char *name) {
    action_queue(view, ACTION_CALL, name);
    view->next_action.call = call;
}

/* The options for light and background carry over to the new input. Those that describe the old
 * input, such as --set and --up, do not. */
static void open_input(viewer *view, const char *input) {
    const adjustments *asked = &view->shown.source.asked;
    request wanted = request_make(input, NULL, NULL);
    wanted.asked =
        (adjustments){.changes = asked->changes & ~SETTING_BIT(up), .settings = asked->settings};
    uint64_t before = view->document_number;
    if (reload_choose(view, wanted) && view->document_number != before)
        editor_recover(view);
}

static void choose_camera(viewer *view, const char *name) {
    request wanted = request_copy(&view->shown.source);
    free(wanted.camera);
    wanted.camera = *name ? memory_string(name) : NULL;
    if (reload_choose(view, wanted))
        picture_home_camera(view, &view->shown);
    view->needs_drawing = true;
}

static void leave(viewer *view, const action *reason) {
    if (reason->kind == ACTION_QUIT)
        window_close(view->display);
    else
        open_input(view, reason->name);
}

static void answer(viewer *view, bool save) {
    action reason = view->pending_exit;
    view->pending_exit.kind = ACTION_NONE;
    if (save && !saving_save(view, NULL))
        return;
    recovery_forget(view->edited);
    leave(view, &reason);
}

/* Quitting twice leaves the changes for next time, and opening the same input keeps them. */
static bool needs_answer(const viewer *view, const action *given) {
    return document_is_modified(view->edited) &&
           (given->kind == ACTION_QUIT ? view->pending_exit.kind != ACTION_QUIT
                                       : strcmp(given->name, view->edited->input) != 0);
}

static void run_next(viewer *view) {
    action given = view->next_action;
    view->next_action.kind = ACTION_NONE;
    switch (given.kind) {
    case ACTION_OPEN:
    case ACTION_QUIT:
        if (needs_answer(view, &given))
            view->pending_exit = given;
        else
            leave(view, &given);
        break;
    case ACTION_SAVE_AND_LEAVE:
    case ACTION_DISCARD_AND_LEAVE:
        answer(view, given.kind == ACTION_SAVE_AND_LEAVE);
        break;
    case ACTION_CAMERA:
        choose_camera(view, given.name);
        break;
    case ACTION_SAVE:
        saving_save(view, NULL);
        break;
    case ACTION_UNDO:
    case ACTION_REDO:
        editor_undo(view, given.kind == ACTION_REDO);
        break;
    case ACTION_SCREENSHOT:
        picture_save(view);
        break;
    case ACTION_CALL:
        given.call(view, given.name);
        editor_settle(view, false);
        break;
    case ACTION_NONE:
        break;
    }
}

void actions_run(viewer *view) {
    editor_settle(view, (ui_is_held() || view->grabbed) && !view->next_action.kind);
    while (view->next_action.kind)
        run_next(view);
}
