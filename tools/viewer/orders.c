#include "viewer/orders.h"

#include "document/recovery.h"
#include "viewer/editor.h"
#include "viewer/picture.h"
#include "viewer/reload.h"

#include <string.h>

void order_give(viewer *view, order_kind kind, const char *name) {
    view->next.kind = kind;
    text_format(view->next.name, sizeof view->next.name, "%s", name ? name : "");
}

/* The light that the options gave goes along; what they said of materials and nodes does not. */
static void open_input(viewer *view, const char *input) {
    const adjustments *asked = &view->shown.source.asked;
    request wanted = request_make(input, NULL, NULL);
    wanted.asked = (adjustments){.changes = asked->changes, .settings = asked->settings};
    const document *before = view->edited;
    if (reload_choose(view, wanted) && view->edited != before)
        editor_recover(view);
}

static void choose_camera(viewer *view, const char *name) {
    request wanted = request_copy(&view->shown.source);
    free(wanted.camera);
    wanted.camera = *name ? memory_string(name) : NULL;
    if (reload_choose(view, wanted))
        picture_home_camera(view, &view->shown);
    view->stale = true;
}

static void leave(viewer *view, const order *reason) {
    if (reason->kind == ORDER_QUIT)
        window_close(view->display);
    else
        open_input(view, reason->name);
}

static void answer(viewer *view, bool save) {
    order reason = view->leaving;
    view->leaving.kind = ORDER_NONE;
    if (save && !editor_save(view))
        return;
    recovery_forget(view->edited->input);
    leave(view, &reason);
}

/* Quitting twice leaves the changes for next time, and opening the same input keeps them. */
static bool needs_answer(const viewer *view, const order *given) {
    return document_is_modified(view->edited) &&
           (given->kind == ORDER_QUIT ? view->leaving.kind != ORDER_QUIT
                                      : strcmp(given->name, view->edited->input) != 0);
}

void orders_run(viewer *view) {
    editor_settle(view, ui_is_held() && !view->next.kind);
    if (!view->next.kind)
        return;
    order given = view->next;
    view->next.kind = ORDER_NONE;
    switch (given.kind) {
    case ORDER_OPEN:
    case ORDER_QUIT:
        if (needs_answer(view, &given))
            view->leaving = given;
        else
            leave(view, &given);
        break;
    case ORDER_SAVE_AND_LEAVE:
    case ORDER_DISCARD_AND_LEAVE:
        answer(view, given.kind == ORDER_SAVE_AND_LEAVE);
        break;
    case ORDER_CAMERA:
        choose_camera(view, given.name);
        break;
    case ORDER_SAVE:
        editor_save(view);
        break;
    case ORDER_UNDO:
    case ORDER_REDO:
        editor_undo(view, given.kind == ORDER_REDO);
        break;
    case ORDER_SCREENSHOT:
        picture_save(view);
        break;
    case ORDER_NONE:
        break;
    }
}
