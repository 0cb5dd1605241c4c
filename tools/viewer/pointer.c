#include "viewer/pointer.h"

#include "viewer/arrange/grab.h"
#include "viewer/arrange/handles.h"
#include "viewer/editor.h"
#include "viewer/inspector.h"
#include "viewer/notices.h"
#include "viewer/picture.h"

#include <math.h>

static const float CLICK_SLACK_PIXELS = 3;

static void select_at(viewer *view, int x, int y) {
    veneer_frame frame = picture_frame(view, &view->shown);
    veneer_error error;
    uint32_t object = VENEER_NONE;
    if (x >= 0 && y >= 0 && x < frame.width && y < frame.height &&
        !veneer_pick(view->shown.scene, &frame, x, y, &object, &error))
        notify_fault(view, &error);
    stage_select_object(&view->shown, object);
    view->needs_drawing = true;
}

static drag_kind drag_kind_of(const window_event *press) {
    if (press->button == WINDOW_MIDDLE_BUTTON)
        return DRAG_PAN;
    if (press->button == WINDOW_RIGHT_BUTTON || press->control)
        return DRAG_LIGHT;
    return press->shift ? DRAG_PAN : DRAG_ORBIT;
}

void pointer_move(viewer *view, float x, float y, bool snaps) {
    static void (*const moves[])(orbit *, float, float) = {
        [DRAG_ORBIT] = orbit_turn, [DRAG_PAN] = orbit_pan, [DRAG_LIGHT] = orbit_turn_light};
    drag *held = &view->dragging;
    float right = x - held->x, down = y - held->y, height = (float)view->options.height;
    if (held->kind == DRAG_NONE && inspector_is_open(view) && !ui_is_dragged() &&
        !viewer_has_dialog(view))
        inspector_point(view, x, y, false);
    if (held->kind == DRAG_NONE ||
        (!held->started && hypotf(right, down) <= CLICK_SLACK_PIXELS * view->shape.scale))
        return;
    if (held->kind == DRAG_HANDLE)
        grab_follow_pointer(view, snaps);
    else
        moves[held->kind](&view->shown.orbit, right / height, down / height);
    held->x = x;
    held->y = y;
    held->started = true;
    view->needs_drawing = true;
}

void pointer_cancel_drag(viewer *view) {
    bool has_moved = view->dragging.started;
    handles_release(view);
    view->dragging = (drag){0};
    if (has_moved)
        editor_cancel(view);
}

void pointer_press(viewer *view, const window_event *event) {
    bool grabs = event->button == WINDOW_LEFT_BUTTON && !event->shift && handles_grab(view);
    view->dragging =
        (drag){grabs ? DRAG_HANDLE : drag_kind_of(event), event->button, event->x, event->y, false};
}

void pointer_release(viewer *view, int button) {
    drag held = view->dragging;
    if (button != held.button)
        return;
    view->dragging = (drag){0};
    handles_release(view);
    if (held.kind != DRAG_ORBIT || held.started)
        return;
    if (inspector_is_open(view))
        inspector_point(view, held.x, held.y, true);
    else
        select_at(view, (int)held.x - view->picture_left, (int)held.y);
}

void pointer_scroll(viewer *view, float notches) {
    const veneer_scene_info info = veneer_describe_scene(view->shown.scene);
    orbit_zoom(&view->shown.orbit, notches, info.bounds);
    view->needs_drawing = true;
}
