#include "viewer/input.h"

#include "viewer/actions.h"
#include "viewer/drops.h"
#include "viewer/keys.h"
#include "viewer/panels/panels.h"
#include "viewer/picture.h"
#include "viewer/pointer.h"

static void run_panels(viewer *view) {
    view->needs_presenting |= panels_run(view);
}

void input_handle(viewer *view, const window_event *event) {
    view->pointer = (ui_point){event->x, event->y};
    if (event->kind == WINDOW_MOVE) {
        ui_feed(event);
        pointer_move(view, event->x, event->y, event->control);
        return;
    }
    if (event->kind == WINDOW_DAMAGED) {
        picture_follow_window(view);
        return;
    }
    /* ImGui must see the pointer move in one frame, and the click or key in the next. */
    run_panels(view);
    if (event->kind == WINDOW_KEY || event->kind == WINDOW_TEXT)
        keys_handle(view, event);
    else
        ui_feed(event);
    if (event->kind == WINDOW_PRESS && view->grabbed)
        pointer_cancel_drag(view);
    else if (event->kind == WINDOW_PRESS && !ui_wants_pointer())
        pointer_press(view, event);
    else if (event->kind == WINDOW_RELEASE)
        pointer_release(view, event->button);
    else if (event->kind == WINDOW_SCROLL && !ui_wants_pointer() && !view->grabbed)
        pointer_scroll(view, event->scroll);
    else if (event->kind == WINDOW_CLOSING)
        action_queue(view, ACTION_QUIT, NULL);
    view->dropped = event->path;
    run_panels(view);
    if (view->dropped) {
        view->dropped = NULL;
        drop_file(view, event->path);
        run_panels(view);
    }
}
