/* What is written over the picture. */
#include "viewer/arrange/handles.h"
#include "viewer/inspector.h"
#include "viewer/notices.h"
#include "viewer/panels/controls.h"
#include "viewer/panels/parts.h"
#include "viewer/split.h"
#include "viewer/trial.h"
#include "viewer/work/bake_result.h"
#include "viewer/work/task.h"

#include <math.h>

static const char *const help[][2] = {
    {"Drag", "orbit"},
    {"Middle or Shift+drag", "pan"},
    {"Wheel", "zoom"},
    {"Right or Ctrl+drag, L", "move the light, circle it"},
    {"Click", "select an object or a light"},
    {"Drag a handle", "move, turn, scale; Ctrl snaps"},
    {"G", "the next kind of handle"},
    {"Ctrl+D, Delete", "duplicate, delete"},
    {"Drop", "a scene, model, folder, image or plugin"},
    {"Ctrl+click a slider", "type a number"},
    {"A, F", "frame all, the selection"},
    {"Home", "reset camera and light"},
    {"M, Shift+M", "try the next, previous material"},
    {"Enter, Backspace", "keep what is tried, go back to its own material"},
    {"N, T, W", "normal maps, tangent frames, wireframe"},
    {"C, Shift+C, 1-9", "channel"},
    {"V", "split view"},
    {"Space", "pause time"},
    {"Ctrl+O, Ctrl+S", "open, save (with Shift: save as)"},
    {"Ctrl+Z, Ctrl+Shift+Z", "undo, redo"},
    {"S, K, R", "screenshot, copy the camera, reload"},
    {"H, P, Tab", "these keys, the panels, all text"},
    {"Esc, Q", "dismiss, quit"},
};

static const char *const legends[VENEER_CHANNEL_COUNT] = {
    [VENEER_CHANNEL_HANDEDNESS] = " (green right-handed, red left)",
    [VENEER_CHANNEL_UV] = " (U red, V green)",
    [VENEER_CHANNEL_INVALID] = " (white is NaN or infinity)",
    [VENEER_CHANNEL_DEPTH] = " (white is near)",
    [VENEER_CHANNEL_DEBUG] = " (the last value given to vn_debug)",
    [VENEER_CHANNEL_DISTANCE] = " (shown from 0 to 1)",
    [VENEER_CHANNEL_POSITION] = " (shown from 0 to 1)",
};

static void add_count(text *line, uint64_t count, const char *noun) {
    if (count >= 999500)
        text_add(line, " · %.1fM", (double)count / 1e6);
    else if (count >= 10000)
        text_add(line, " · %.0fk", (double)count / 1e3);
    else
        text_add(line, " · %u", (unsigned)count);
    text_add(line, " %s%s", noun, count == 1 ? "" : "s");
}

/* Whatever makes the picture differ from the scene's own, or else what the scene holds. */
static void show_status(viewer *view, const veneer_scene_info *info) {
    const veneer_frame *options = &view->options;
    const request *source = &view->shown.source;
    text line = {0};
    if (options->channel == VENEER_CHANNEL_DEBUG && options->debug_call)
        text_add(&line, " · %s, from %.4g to %.4g", view->inspecting.shown_name,
                 options->debug_range[0], options->debug_range[1]);
    else if (options->channel != VENEER_CHANNEL_COLOR)
        text_add(&line, " · %s%s", veneer_channel_name(options->channel),
                 legends[options->channel] ? legends[options->channel] : "");
    const char *tried = trial_describe(view);
    if (tried)
        text_add(&line, " · trying %s (Enter keeps)", tried);
    const float *turn = view->shown.orbit.light_rotation;
    if (turn[0] != 0 || turn[1] != 0 || turn[2] != 0)
        text_add(&line, " · light turned %.0f°", acosf(fminf(1, fabsf(turn[3]))) * 360 / M_PI);
    if (options->no_normal_maps)
        text_add(&line, " · normal mapping off");
    if (options->tangent_frames)
        text_add(&line, " · T red, B green, N blue");
    if (view->paused)
        text_add(&line, " · paused at %.2f s", options->time);
    if (view->shown.selected.object != VENEER_NONE && !view->show_panels)
        text_add(&line, " · %s (P for its material)", view->shown.selected.name);
    tone shade = line.size ? TONE_TITLE : TONE_DIM;
    if (!line.size) {
        add_count(&line, info->object_count, "object");
        add_count(&line, info->triangle_count, "triangle");
    }
    ui_text(shade, "%s%s%s", notice_name(&view->scratch, source->path),
            document_is_modified(view->edited) ? " (unsaved)" : "", text_string(&line));
    text_free(&line);
}

static void show_speed(const viewer *view, ui_rect room) {
    ui_begin_overlay("speed", room, 1, 1, false);
    if ((view->refinements_left && view->has_refined) || view->refining.is_wanted)
        ui_text(TONE_DIM, "refining · H for keys");
    else
        ui_text(TONE_DIM, "%.1f ms · H for keys", view->frame_seconds * 1000);
    ui_end_window();
}

/* Without a clip, time has no end, so the slider grows by a minute at a time. */
static void show_timeline(viewer *view, ui_rect room, const veneer_scene_info *info) {
    float length = info->duration > 0 ? (float)info->duration
                                      : 60 * floorf((float)view->options.time / 60 + 1);
    float time = (float)fmod(view->options.time, length);
    ui_begin_overlay("timeline", room, 0.5f, 1, true);
    view->paused ^= ui_button(view->paused ? "Play" : "Pause", true, 4);
    ui_same_line(0);
    ui_set_width(fmaxf(fminf(room.width / ui_line_height() - 8, 30), 4));
    if (control_numbers(&time, 1, 0, length * 0.9999f, false)) {
        view->options.time = time;
        view->paused = view->needs_drawing = true;
    }
    ui_end_window();
}

static void show_messages(viewer *view, ui_rect room) {
    bool has_notice = view->notice.size && !view->hide_all;
    if (!view->fault.size && !has_notice)
        return;
    ui_begin_overlay("messages", room, 0, 1, false);
    if (view->fault.size) {
        ui_text(TONE_ERROR, "Error: this is the last good picture");
        ui_text(TONE_PLAIN, "%s", text_string(&view->fault));
    }
    if (has_notice)
        ui_text(view->notice_tone, "%s", text_string(&view->notice));
    ui_end_window();
}

static void show_help(ui_rect room) {
    ui_begin_overlay("help", room, 1, 0, false);
    for (size_t i = 0; i < COUNT_OF(help); i++) {
        ui_text(TONE_TITLE, "%s", help[i][0]);
        ui_same_line(12);
        ui_text(TONE_PLAIN, "%s", help[i][1]);
    }
    ui_end_window();
}

static void show_split(viewer *view, ui_rect whole, ui_rect room) {
    ui_divider(whole, &view->split.share);
    ui_begin_overlay("right side", room, 1, 0, false);
    ui_text(TONE_TITLE, "%s", split_label(view));
    ui_end_window();
}

static void show_tools(viewer *view, ui_rect room) {
    static const char *const labels[TOOL_COUNT] = {"Move", "Turn", "Scale"};
    ui_begin_overlay("tools", room, 0, 0, true);
    for (handle_tool tool = 0; tool < TOOL_COUNT; tool++) {
        view->tool = ui_toggle(labels[tool], view->tool == tool, 0) ? tool : view->tool;
        ui_hint("G goes to the next tool. Hold Ctrl to snap, and press Esc to cancel a drag", 0, 0);
        ui_same_line(0);
    }
    ui_checkbox("Own axes", &view->uses_own_axes);
    ui_hint("Move and turn along the selection's axes, and not the world's", 0, 0);
    ui_end_window();
}

static void show_task(viewer *view, ui_rect room) {
    task *current = &view->work->current;
    errand_state state = errand_look(current->running);
    ui_begin_overlay("task", room, 0.5f, 1, true);
    if (ui_button("Cancel", !current->was_cancelled, 0))
        task_cancel(current);
    ui_same_line(0);
    bool names_step = *state.label && !text_same_letters(state.label, current->verb);
    ui_text(TONE_PLAIN, "%s%s%s", current->verb, names_step ? ": " : "",
            names_step ? state.label : "");
    ui_progress(state.fraction, fminf(20, room.width / ui_line_height() - 2));
    ui_end_window();
}

static void mark_inspected_pixel(const viewer *view) {
    const inspector *self = &view->inspecting;
    float x = (float)(view->picture_left + self->x) + 0.5f, y = (float)self->y + 0.5f,
          reach = ui_line_height() / 3;
    const ui_point box[] = {{x - reach, y - reach},
                            {x + reach, y - reach},
                            {x + reach, y + reach},
                            {x - reach, y + reach},
                            {x - reach, y - reach}};
    ui_mark_line(box, COUNT_OF(box), 0x000000ff, 3);
    ui_mark_line(box, COUNT_OF(box), 0xffe14dff, 1);
}

static void show_aids(viewer *view, ui_rect room) {
    bake_result_draw_rays(view);
    handles_draw(view);
    if (inspector_is_open(view) && view->inspecting.has_pixel)
        mark_inspected_pixel(view);
    else if (viewer_shows_panels(view) && !inspector_is_open(view) &&
             room.width > 19 * ui_line_height() &&
             (view->shown.selected_node != VENEER_NONE || stage_light(&view->shown) != VENEER_NONE))
        show_tools(view, room);
}

void overlays_show(viewer *view) {
    float line = ui_line_height(), margin = floorf(line / 2), bar = floorf(2.5f * line);
    ui_rect whole = {(float)view->picture_left, 0, (float)view->options.width,
                     (float)view->options.height};
    ui_rect room = {whole.x + margin, margin, whole.width - 2 * margin, whole.height - 2 * margin};
    if (!view->hide_all) {
        veneer_scene_info info = veneer_describe_scene(view->shown.scene);
        float speed_width = room.width > 32 * line ? 12 * line : 0;
        ui_begin_overlay("status", (ui_rect){room.x, room.y, room.width - speed_width, room.height},
                         0, 1, false);
        show_status(view, &info);
        ui_end_window();
        if (speed_width > 0)
            show_speed(view, room);
        room.height -= bar;
        if (info.animated) {
            show_timeline(view, room, &info);
            room.height -= bar + margin;
        }
        if (view->work->current.running) {
            show_task(view, room);
            room.height -= bar + 3 * margin;
        }
        if (view->split.kind)
            show_split(view, whole, room);
        show_aids(view, room);
    }
    show_messages(view, room);
    if (view->show_help)
        show_help(room);
}
