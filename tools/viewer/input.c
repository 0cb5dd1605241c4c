/* What the keys and the mouse do. */
#include "cli/terminal.h"
#include "plugin/plugin.h"
#include "viewer/viewer.h"

#include <math.h>

static const float CLICK_SLACK_PIXELS = 3;
static const double SLOW_FRAME_SECONDS = 0.04;

/* In the order of the keys 1 to 9. */
static const veneer_channel channels[] = {
    VENEER_CHANNEL_COLOR,   VENEER_CHANNEL_NORMAL,      VENEER_CHANNEL_GEOMETRIC_NORMAL,
    VENEER_CHANNEL_TANGENT, VENEER_CHANNEL_HANDEDNESS,  VENEER_CHANNEL_UV,
    VENEER_CHANNEL_ALBEDO,  VENEER_CHANNEL_MATERIAL_ID, VENEER_CHANNEL_INVALID,
};

static void cycle_channel(viewer *view, bool backward) {
    size_t at = 0, count = COUNT_OF(channels);
    while (at + 1 < count && channels[at] != view->options.channel)
        at++;
    view->options.channel = channels[(at + (backward ? count - 1 : 1)) % count];
}

static void frame_objects(viewer *view, uint32_t object) {
    stage *shown = &view->shown;
    if (object == VENEER_NONE) {
        veneer_fit_camera(shown->scene, picture_aspect(view), &shown->rig.camera);
        shown->rig.moved = true;
        return;
    }
    const veneer_object_info info = veneer_describe_object(shown->scene, object);
    orbit_frame(&shown->rig, info.bounds, picture_aspect(view));
}

static void go_home(viewer *view) {
    view->shown.rig = (orbit){0};
    reload_home_camera(view, &view->shown);
}

static void copy_camera(viewer *view) {
    text json = {0};
    orbit_describe(&view->shown.rig, &json);
    window_set_clipboard(view->display, text_string(&json));
    print_result("%s\n", text_string(&json));
    hud_notify(view, TONE_GOOD, "Copied %s", text_string(&json));
    text_free(&json);
}

/* Closes one thing at a time. */
static void dismiss(viewer *view) {
    if (view->show_help) {
        view->show_help = false;
    } else if (view->fault.size) {
        text_free(&view->fault);
        request_free(&view->refused);
    } else {
        view->shown.selected = mark_object(view->shown.scene, VENEER_NONE);
    }
    text_free(&view->notice);
}

static bool *switch_of(viewer *view, int key) {
    switch (key) {
    case 'n':
        return &view->options.no_normal_maps;
    case 't':
        return &view->options.tangent_frames;
    case ' ':
        return &view->paused;
    case WINDOW_TAB:
        return &view->hide_panels;
    case 'h':
    case '/': /* the key of the question mark */
    case WINDOW_F1:
        return &view->show_help;
    default:
        return NULL;
    }
}

static void press_key(viewer *view, int key, bool shift) {
    bool *flag = switch_of(view, key);
    if (flag)
        *flag = !*flag;
    else if (key >= '1' && key < '1' + (int)COUNT_OF(channels))
        view->options.channel = channels[key - '1'];
    else if (key == 'c')
        cycle_channel(view, shift);
    else if (key == 'm')
        materials_cycle(view, shift);
    else if (key == WINDOW_BACKSPACE)
        materials_restore(view);
    else if (key == 'a' || key == 'f')
        frame_objects(view, key == 'f' ? view->shown.selected.object : VENEER_NONE);
    else if (key == WINDOW_HOME || key == '0')
        go_home(view);
    else if (key == 's')
        picture_save(view);
    else if (key == 'k')
        copy_camera(view);
    else if (key == 'r')
        reload_changes(view);
    else if (key == WINDOW_ESCAPE)
        dismiss(view);
    else if (key == 'q')
        window_close(view->display);
    else
        return;
    view->stale = true;
}

static void select_at(viewer *view, int x, int y) {
    veneer_frame frame = picture_frame(view, &view->shown);
    veneer_error error;
    uint32_t object = VENEER_NONE;
    if (x >= 0 && y >= 0 && x < frame.width && y < frame.height &&
        !veneer_pick(view->shown.scene, &frame, x, y, &object, &error))
        hud_report(view, &error);
    view->shown.selected = mark_object(view->shown.scene, object);
    view->stale = true;
}

static drag_kind drag_kind_of(const window_event *press) {
    if (press->button == WINDOW_MIDDLE_BUTTON)
        return DRAG_PAN;
    if (press->button == WINDOW_RIGHT_BUTTON || press->control)
        return DRAG_LIGHT;
    return press->shift ? DRAG_PAN : DRAG_ORBIT;
}

static void move_pointer(viewer *view, float x, float y) {
    static void (*const moves[])(orbit *, float, float) = {
        [DRAG_ORBIT] = orbit_turn, [DRAG_PAN] = orbit_pan, [DRAG_LIGHT] = orbit_turn_light};
    drag *held = &view->dragging;
    float right = x - held->x, down = y - held->y, height = (float)view->options.height;
    if (held->kind == DRAG_NONE ||
        (!held->started && hypotf(right, down) <= CLICK_SLACK_PIXELS * view->shape.scale))
        return;
    moves[held->kind](&view->shown.rig, right / height, down / height);
    held->x = x;
    held->y = y;
    held->started = true;
    view->stale = true;
}

static void release_button(viewer *view, int button) {
    drag held = view->dragging;
    if (button != held.button)
        return;
    view->dragging = (drag){0};
    view->stale |= held.draft;
    if (held.kind == DRAG_ORBIT && !held.started)
        select_at(view, (int)held.x, (int)held.y);
}

static void scroll(viewer *view, float notches) {
    const veneer_scene_info info = veneer_describe_scene(view->shown.scene);
    orbit_zoom(&view->shown.rig, notches, info.bounds);
    view->stale = true;
}

static void drop_file(viewer *view, const char *path) {
    if (plugin_has_extension(path))
        materials_drop_plugin(view, path);
    else
        reload_choose(view, request_make(path, NULL, NULL));
}

void input_handle(viewer *view, const window_event *event) {
    switch (event->kind) {
    case WINDOW_DAMAGED:
        view->stale = true;
        break;
    case WINDOW_KEY:
        /* Ctrl+S and Ctrl+C, meant for the editor beside the window, do nothing. */
        if (!event->control || event->key == 'q')
            press_key(view, event->key, event->shift);
        break;
    case WINDOW_PRESS:
        view->dragging = (drag){drag_kind_of(event), event->button, event->x, event->y,
                                .draft = view->frame_seconds > SLOW_FRAME_SECONDS};
        break;
    case WINDOW_RELEASE:
        release_button(view, event->button);
        break;
    case WINDOW_MOVE:
        move_pointer(view, event->x, event->y);
        break;
    case WINDOW_SCROLL:
        scroll(view, event->scroll);
        break;
    case WINDOW_DROP:
        drop_file(view, event->path);
        break;
    }
}
