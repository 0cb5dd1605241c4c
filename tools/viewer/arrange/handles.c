#include "viewer/arrange/handles.h"

#include "viewer/arrange/grab.h"
#include "viewer/arrange/icons.h"

static const float RADIUS_PIXELS = 85, AIM_DOT_RADIUS = 5;

static bool are_shown(const viewer *view) {
    return viewer_shows_panels(view) && view->tab != TAB_INSPECT && !viewer_has_dialog(view);
}

/* Returns whether the selection has handles in view. A light that cannot be turned or scaled can
 * still be moved. */
static bool make_gizmo(const viewer *view, movable *selection, gizmo *made) {
    *made = (gizmo){.tool = selection->can_use[view->tool] ? view->tool : TOOL_MOVE,
                    .seen = lens_of(view),
                    .axes = GLM_MAT3_IDENTITY_INIT,
                    .radius = RADIUS_PIXELS * fmaxf(1, view->shape.scale)};
    glm_vec3_copy(selection->pivot, made->pivot);
    /* Scaling along any other axes would shear. */
    if (view->uses_own_axes || made->tool == TOOL_SCALE)
        memcpy(made->axes, selection->own_axes, sizeof made->axes);
    return lens_project(&made->seen, made->pivot, &made->centre) && selection->can_use[made->tool];
}

static handle find_handle(const viewer *view, movable *selection, gizmo *frame) {
    ui_point dot;
    if (grab_aim_dot(view, selection, (vec3){0}, &dot) &&
        hypotf(dot.x - view->pointer.x, dot.y - view->pointer.y) <
            2 * AIM_DOT_RADIUS * fmaxf(1, view->shape.scale))
        return HANDLE_AIM;
    return make_gizmo(view, selection, frame) ? figures_find(frame, view->pointer) : HANDLE_NONE;
}

static void draw_aim_dot(const viewer *view, movable *selection, bool is_lit) {
    ui_point dot;
    if (!grab_aim_dot(view, selection, (vec3){0}, &dot))
        return;
    ui_mark_disc(dot, AIM_DOT_RADIUS + 2, 0x101216c0);
    ui_mark_disc(dot, AIM_DOT_RADIUS, is_lit ? 0xffe14dff : 0xffa63dff);
    if (is_lit && !view->grabbed)
        ui_mark_label((ui_point){dot.x + ui_line_height(), dot.y}, "Drag to aim");
}

static void draw_axis_line(grab *held) {
    enum { LINE_RADII = 40 }; /* to each side, or less if that would pass the camera */
    gizmo *frame = &held->frame;
    float step = frame->radius * lens_pixel_size(&frame->seen, frame->pivot);
    for (int side = -1; side <= 1; side += 2) {
        ui_point ends[2] = {frame->centre};
        bool is_in_front = false;
        for (int radii = LINE_RADII; !is_in_front && radii > 1; radii /= 2) {
            vec3 end;
            glm_vec3_copy(frame->pivot, end);
            glm_vec3_muladds(frame->axes[held->part], (float)(side * radii) * step, end);
            is_in_front = lens_project(&frame->seen, end, &ends[1]);
        }
        if (is_in_front)
            ui_mark_line(ends, 2, 0xffffff60, 1);
    }
}

void handles_draw(viewer *view) {
    if (!are_shown(view))
        return;
    grab *held = view->grabbed;
    movable selection = movable_of_selection(view);
    gizmo frame;
    bool has_gizmo = make_gizmo(view, &selection, &frame);
    bool is_free = !view->dragging.kind && !ui_wants_pointer();
    handle lit = held ? held->part : is_free ? find_handle(view, &selection, &frame) : HANDLE_NONE;
    icons_draw(view, is_free && lit == HANDLE_NONE ? icons_find(view) : VENEER_NONE);
    bool is_dragged = held && view->dragging.started;
    if (is_dragged && held->part <= HANDLE_Z)
        draw_axis_line(held);
    if (is_dragged && held->frame.tool == TOOL_TURN && held->part <= HANDLE_VIEW)
        ui_mark_line((ui_point[]){held->frame.centre, view->pointer}, 2, 0xffe14dc0, 1);
    draw_aim_dot(view, &selection, lit == HANDLE_AIM);
    if (has_gizmo)
        figures_draw(&frame, lit, is_dragged);
    if (is_dragged && *held->readout)
        ui_mark_label(
            (ui_point){view->pointer.x + ui_line_height(), view->pointer.y - 2 * ui_line_height()},
            held->readout);
}

/* Pressing a light's icon selects the light, and dragging on from there moves it. */
static bool grab_light(viewer *view, grab *held) {
    uint32_t index = icons_find(view);
    if (index == VENEER_NONE)
        return false;
    stage *shown = &view->shown;
    stage_select_light(shown, index);
    memset(shown->orbit.light_rotation, 0, sizeof shown->orbit.light_rotation);
    view->tab = TAB_OBJECT;
    view->needs_drawing = true;
    held->start = movable_of_selection(view);
    bool is_placed = make_gizmo(view, &held->start, &held->frame);
    held->frame.tool = TOOL_MOVE;
    /* A light inside a model must not drag the whole model along. */
    held->part = stage_light(shown) != index ? HANDLE_NONE
                 : is_placed                 ? HANDLE_VIEW
                 : held->start.is_node       ? HANDLE_NONE
                                             : HANDLE_SUN;
    return true;
}

bool handles_grab(viewer *view) {
    if (!are_shown(view))
        return false;
    grab held = {.start = movable_of_selection(view), .from = view->pointer};
    held.part = find_handle(view, &held.start, &held.frame);
    if (held.part == HANDLE_NONE && !grab_light(view, &held))
        return false;
    view->grabbed = memory_take(1, sizeof held);
    *view->grabbed = held;
    return true;
}

void handles_release(viewer *view) {
    free(view->grabbed);
    view->grabbed = NULL;
}
