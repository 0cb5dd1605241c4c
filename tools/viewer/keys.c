#include "viewer/keys.h"

#include "cli/terminal.h"
#include "input/json_layout.h"
#include "input/settings_json.h"
#include "viewer/actions.h"
#include "viewer/arrange/adding.h"
#include "viewer/drops.h"
#include "viewer/editor.h"
#include "viewer/materials.h"
#include "viewer/notices.h"
#include "viewer/panels/files.h"
#include "viewer/picture.h"
#include "viewer/pointer.h"
#include "viewer/reload.h"
#include "viewer/split.h"

#include <math.h>

/* The first nine are the keys 1 to 9. */
static const veneer_channel channels[] = {
    VENEER_CHANNEL_COLOR,     VENEER_CHANNEL_NORMAL,      VENEER_CHANNEL_GEOMETRIC_NORMAL,
    VENEER_CHANNEL_TANGENT,   VENEER_CHANNEL_HANDEDNESS,  VENEER_CHANNEL_UV,
    VENEER_CHANNEL_ALBEDO,    VENEER_CHANNEL_MATERIAL_ID, VENEER_CHANNEL_INVALID,
    VENEER_CHANNEL_ROUGHNESS, VENEER_CHANNEL_METALLIC,    VENEER_CHANNEL_OCCLUSION,
    VENEER_CHANNEL_EMISSIVE,  VENEER_CHANNEL_DEPTH,       VENEER_CHANNEL_WIREFRAME,
    VENEER_CHANNEL_DEBUG,     VENEER_CHANNEL_DISTANCE,    VENEER_CHANNEL_POSITION,
};

static void cycle_channel(viewer *view, bool backward) {
    size_t at = 0, count = COUNT_OF(channels);
    while (at + 1 < count && channels[at] != view->options.channel)
        at++;
    view->options.channel = channels[(at + (backward ? count - 1 : 1)) % count];
}

/* A light has no size, so it is framed together with the scene. */
static bool find_selection_bounds(const stage *shown, float bounds[2][3]) {
    veneer_scene *scene = shown->scene;
    const veneer_object_info object = veneer_describe_object(scene, shown->selected.object);
    if (object.node != VENEER_NONE && stage_holder(shown, object.node) == shown->selected_node) {
        memcpy(bounds, object.bounds, sizeof object.bounds);
        return true;
    }
    uint32_t index = stage_light(shown);
    veneer_light light = veneer_describe_light(scene, index);
    if (index == VENEER_NONE || light.type == VENEER_LIGHT_DIRECTIONAL)
        return object.node != VENEER_NONE &&
               stage_bounds(shown, shown->selected_node, false, bounds);
    const affine world = light.on_node ? stage_world_from_node(shown, light.node) : AFFINE_IDENTITY;
    affine_apply(&world, light.position, 1, light.position);
    const veneer_scene_info info = veneer_describe_scene(scene);
    for (int axis = 0; axis < 3; axis++) {
        bounds[0][axis] = fminf(info.bounds[0][axis], light.position[axis]);
        bounds[1][axis] = fmaxf(info.bounds[1][axis], light.position[axis]);
    }
    return true;
}

static void frame_objects(viewer *view, bool only_selection) {
    stage *shown = &view->shown;
    float bounds[2][3];
    if (only_selection && find_selection_bounds(shown, bounds))
        orbit_frame(&shown->orbit, (const float(*)[3])bounds, picture_aspect(view));
    else
        veneer_fit_camera(shown->scene, picture_aspect(view), &shown->orbit.camera);
    shown->orbit.moved = true;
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
        stage_select_object(&view->shown, VENEER_NONE);
        view->inspecting.is_pinned = false;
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
        frame_objects(view, key == 'f');
    else if (key == WINDOW_HOME || key == '0')
        go_home(view);
    else if (key == 's')
        picture_save(view);
    else if (key == 'g')
        view->tool = (view->tool + 1) % TOOL_COUNT;
    else if (key == WINDOW_DELETE)
        action_call(view, adding_delete, NULL);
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
                             key == 'k' || key == 'q' || key == 'g' || key == WINDOW_DELETE);
}

static void press_with_control(viewer *view, int key, bool shift) {
    if (key == 's' && shift)
        files_ask_to_save(view);
    else if (key == 's')
        action_queue(view, ACTION_SAVE, NULL);
    else if (key == 'd')
        action_call(view, adding_duplicate, NULL);
    else if (key == 'z' || key == 'y')
        action_queue(view, shift || key == 'y' ? ACTION_REDO : ACTION_UNDO, NULL);
    else if (key == 'o')
        files_ask_to_open(view);
    else if (key == 'q')
        action_queue(view, ACTION_QUIT, NULL);
}

static void press_in_dialog(viewer *view, int key) {
    if (key == WINDOW_ESCAPE) {
        view->pending_exit.kind = ACTION_NONE;
        view->files.question = NULL;
        drops_forget_models(view);
    } else if (key == WINDOW_ENTER && view->pending_exit.kind) {
        action_queue(view, ACTION_SAVE_AND_LEAVE, NULL);
    } else if (key == WINDOW_ENTER && view->dropped_models.count) {
        action_call(view, drops_add_models, NULL);
    } else if (key == 'q') {
        action_queue(view, ACTION_QUIT, NULL);
    }
}

void keys_handle(viewer *view, const window_event *event) {
    bool escapes = event->kind == WINDOW_KEY && event->key == WINDOW_ESCAPE;
    if (view->grabbed && escapes)
        pointer_cancel_drag(view);
    else if (ui_wants_keys() && !(escapes && view->files.question))
        ui_feed(event);
    else if (event->kind == WINDOW_TEXT || event->repeats || ui_is_dragged() || view->grabbed)
        return;
    else if (viewer_has_dialog(view))
        press_in_dialog(view, event->key);
    else if (event->control)
        press_with_control(view, event->key, event->shift);
    else if (event->key != WINDOW_ESCAPE || !ui_close_popups())
        press_key(view, event->key, event->shift);
}
