#include "viewer/input.h"

#include "cli/terminal.h"
#include "input/json_layout.h"
#include "input/settings_json.h"
#include "viewer/actions.h"
#include "viewer/drops.h"
#include "viewer/editor.h"
#include "viewer/materials.h"
#include "viewer/notices.h"
#include "viewer/panels/browser.h"
#include "viewer/panels/panels.h"
#include "viewer/picture.h"
#include "viewer/reload.h"
#include "viewer/split.h"

#include <math.h>

static const float CLICK_SLACK_PIXELS = 3;

/* The first nine are the keys 1 to 9. */
static const veneer_channel channels[] = {
    VENEER_CHANNEL_COLOR,     VENEER_CHANNEL_NORMAL,      VENEER_CHANNEL_GEOMETRIC_NORMAL,
    VENEER_CHANNEL_TANGENT,   VENEER_CHANNEL_HANDEDNESS,  VENEER_CHANNEL_UV,
    VENEER_CHANNEL_ALBEDO,    VENEER_CHANNEL_MATERIAL_ID, VENEER_CHANNEL_INVALID,
    VENEER_CHANNEL_ROUGHNESS, VENEER_CHANNEL_METALLIC,    VENEER_CHANNEL_OCCLUSION,
    VENEER_CHANNEL_EMISSIVE,  VENEER_CHANNEL_DEPTH,       VENEER_CHANNEL_WIREFRAME,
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
        veneer_fit_camera(shown->scene, picture_aspect(view), &shown->orbit.camera);
        shown->orbit.moved = true;
        return;
    }
    const veneer_object_info info = veneer_describe_object(shown->scene, object);
    orbit_frame(&shown->orbit, info.bounds, picture_aspect(view));
}

static void go_home(viewer *view) {
    view->shown.orbit = (orbit){0};
    picture_home_camera(view, &view->shown);
}

static void copy_camera(viewer *view) {
    text json = {0};
    veneer_camera camera = orbit_in_scene(&view->shown.orbit, view->shown.scene);
    cJSON *member = settings_json_camera(&camera);
    text_add(&json, "\"camera\": ");
    json_lay_out(&json, member, (json_style){.margin = ""});
    cJSON_Delete(member);
    window_set_clipboard(view->display, text_string(&json));
    print_result("%s\n", text_string(&json));
    notify(view, TONE_GOOD, "Copied %s", text_string(&json));
    text_free(&json);
}

/* Each press of Escape closes one thing. */
static void dismiss(viewer *view) {
    if (view->show_help) {
        view->show_help = false;
    } else if (view->fault.size) {
        text_free(&view->fault);
        request_free(&view->failed_request);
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
        return &view->hide_all;
    case 'p':
        return &view->show_panels;
    case 'w':
        return &view->options.wireframe;
    case 'l':
        return &view->circles_light;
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
    else if (key >= '1' && key <= '9')
        view->options.channel = channels[key - '1'];
    else if (key == 'c')
        cycle_channel(view, shift);
    else if (key == 'v')
        split_show(view, view->split.kind ? SPLIT_NONE : SPLIT_FLAT);
    else if (key == 'm')
        materials_cycle(view, shift);
    else if (key == WINDOW_BACKSPACE)
        materials_restore(view);
    else if (key == WINDOW_ENTER)
        editor_keep_trial(view);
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
        action_queue(view, ACTION_QUIT, NULL);
    else
        return;
    picture_follow_window(view);
    /* These keys do not change the picture, so it keeps its refinement. */
    view->needs_drawing |= !(flag == &view->show_help || flag == &view->hide_all || key == 's' ||
                             key == 'k' || key == 'q');
}

static void select_at(viewer *view, int x, int y) {
    veneer_frame frame = picture_frame(view, &view->shown);
    veneer_error error;
    uint32_t object = VENEER_NONE;
    if (x >= 0 && y >= 0 && x < frame.width && y < frame.height &&
        !veneer_pick(view->shown.scene, &frame, x, y, &object, &error))
        notify_fault(view, &error);
    view->shown.selected = mark_object(view->shown.scene, object);
    view->needs_drawing = true;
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
    moves[held->kind](&view->shown.orbit, right / height, down / height);
    held->x = x;
    held->y = y;
    held->started = true;
    view->needs_drawing = true;
}

static void release_button(viewer *view, int button) {
    drag held = view->dragging;
    if (button != held.button)
        return;
    view->dragging = (drag){0};
    if (held.kind == DRAG_ORBIT && !held.started)
        select_at(view, (int)held.x - view->picture_left, (int)held.y);
}

static void scroll(viewer *view, float notches) {
    const veneer_scene_info info = veneer_describe_scene(view->shown.scene);
    orbit_zoom(&view->shown.orbit, notches, info.bounds);
    view->needs_drawing = true;
}

static void press_with_control(viewer *view, int key, bool shift) {
    if (key == 's')
        action_queue(view, ACTION_SAVE, NULL);
    else if (key == 'z' || key == 'y')
        action_queue(view, shift || key == 'y' ? ACTION_REDO : ACTION_UNDO, NULL);
    else if (key == 'o')
        browser_open(view, BROWSE_INPUT, 0, view->edited->path);
    else if (key == 'q')
        action_queue(view, ACTION_QUIT, NULL);
}

static void press_in_dialog(viewer *view, int key) {
    if (key == WINDOW_ESCAPE) {
        view->pending_exit.kind = ACTION_NONE;
        view->files.purpose = BROWSE_NONE;
    } else if (key == WINDOW_ENTER && view->pending_exit.kind) {
        action_queue(view, ACTION_SAVE_AND_LEAVE, NULL);
    } else if (key == 'q') {
        action_queue(view, ACTION_QUIT, NULL);
    }
}

static void handle_key(viewer *view, const window_event *event) {
    if (ui_wants_keys())
        ui_feed(event);
    else if (event->kind == WINDOW_TEXT || event->repeats || ui_is_dragged())
        return;
    else if (view->pending_exit.kind || view->files.purpose)
        press_in_dialog(view, event->key);
    else if (event->control)
        press_with_control(view, event->key, event->shift);
    else if (event->key != WINDOW_ESCAPE || !ui_close_popups())
        press_key(view, event->key, event->shift);
}

static void run_panels(viewer *view) {
    view->needs_presenting |= panels_run(view);
}

void input_handle(viewer *view, const window_event *event) {
    if (event->kind == WINDOW_MOVE) {
        ui_feed(event);
        move_pointer(view, event->x, event->y);
        return;
    }
    if (event->kind == WINDOW_DAMAGED) {
        picture_follow_window(view);
        return;
    }
    /* ImGui must see the pointer move in one frame, and the click or key in the next. */
    run_panels(view);
    if (event->kind == WINDOW_KEY || event->kind == WINDOW_TEXT)
        handle_key(view, event);
    else
        ui_feed(event);
    if (event->kind == WINDOW_PRESS && !ui_wants_pointer())
        view->dragging = (drag){drag_kind_of(event), event->button, event->x, event->y, false};
    else if (event->kind == WINDOW_RELEASE)
        release_button(view, event->button);
    else if (event->kind == WINDOW_SCROLL && !ui_wants_pointer())
        scroll(view, event->scroll);
    else if (event->kind == WINDOW_CLOSING)
        action_queue(view, ACTION_QUIT, NULL);
    view->dropped =
        event->kind == WINDOW_DROP && image_has_extension(event->path) ? event->path : NULL;
    bool is_for_panels = view->dropped != NULL;
    run_panels(view);
    if (event->kind == WINDOW_DROP && (!is_for_panels || view->dropped)) {
        view->dropped = NULL;
        drop_file(view, event->path);
        run_panels(view);
    }
}
