/* `veneer view`: starting up, and a loop that sleeps until there is something new to draw. */
#include "base/parallel.h"
#include "cli/session.h"
#include "cli/signals.h"
#include "cli/terminal.h"
#include "viewer/drops.h"
#include "viewer/editor.h"
#include "viewer/input.h"
#include "viewer/inspector.h"
#include "viewer/notices.h"
#include "viewer/panels/files.h"
#include "viewer/panels/panels.h"
#include "viewer/picture.h"
#include "viewer/refinement.h"
#include "viewer/reload.h"
#include "viewer/restart.h"
#include "viewer/split.h"
#include "viewer/work/work.h"

#include <math.h>
#include <string.h>

enum { NARROWEST_WITH_PANELS = 1000, MOST_LAYOUTS = 4 };
static const double REST_SECONDS = 0.3, LIGHT_HEIGHTS_A_SECOND = 0.4;

/* When the picture was last drawn, and whether it was being animated then. */
typedef struct pace {
    double last_frame;
    bool was_moving;
} pace;

static bool is_playing(const viewer *view) {
    return !view->paused && veneer_describe_scene(view->shown.scene).animated;
}

static bool is_moving(const viewer *view) {
    return view->shape.height && (view->circles_light || is_playing(view));
}

/* When the picture should next be drawn or refined. Not every display holds frames back to its own
 * rate, so playing is paced here too. */
static double next_frame(const viewer *view, const pace *clock) {
    if (!view->shape.height)
        return INFINITY;
    if (view->needs_drawing)
        return 0;
    if (is_moving(view))
        return clock->last_frame + view->shape.refresh_seconds * 0.9;
    bool is_busy =
        view->dragging.kind || ui_is_dragged() || view->editing.draft || work_is_running(view);
    return view->refinements_left && !is_busy ? clock->last_frame + REST_SECONDS : INFINITY;
}

static void draw(viewer *view, pace *clock) {
    veneer_error error;
    bool drawn;
    if (view->needs_drawing || is_moving(view)) {
        double now = clock_seconds(), passed = clock->was_moving ? now - clock->last_frame : 0;
        view->options.time += is_playing(view) ? passed : 0;
        if (view->circles_light)
            orbit_turn_light(&view->shown.orbit, (float)(passed * LIGHT_HEIGHTS_A_SECOND), 0);
        clock->last_frame = now;
        drawn = picture_draw(view, &view->shown, &error);
        /* A slow frame must not use up the time that the user has to read a message. */
        view->notice_until += is_moving(view) ? 0 : view->frame_seconds;
    } else {
        drawn = refinement_continue(view, &error);
    }
    if (!drawn && strcmp(error.message, text_string(&view->fault)) != 0)
        notify_fault(view, &error);
}

/* ImGui may need a frame just to measure new content, so lay out until nothing changes. */
static void lay_out(viewer *view) {
    for (int frame = 0; frame < MOST_LAYOUTS; frame++) {
        bool changed = panels_run(view);
        view->needs_presenting |= changed;
        if (!changed && frame)
            break;
    }
}

static double due_time(double time, bool is_pending) {
    return is_pending ? time : INFINITY;
}

/* Returns when it must next be called, even if nothing happens. */
static double update_window(viewer *view, pace *clock) {
    view->needs_presenting |= panels_run(view);
    view->needs_drawing |= view->drew_draft && !view->dragging.started && !ui_is_dragged();
    if (!view->needs_drawing)
        view->needs_presenting |= refiner_collect(&view->refining, &view->picture);
    if (next_frame(view, clock) <= clock_seconds())
        draw(view, clock);
    double next_inspection = inspector_update(view);
    lay_out(view);
    if (view->needs_presenting)
        picture_present(view);
    refiner_dismiss(&view->refining);
    return next_inspection;
}

static void run_loop(viewer *view) {
    pace clock = {clock_seconds(), false};
    while (!window_is_closed(view->display)) {
        restart_note(view);
        /* A load consumes events and wake-ups while it waits, so check both queues before sleeping.
         */
        window_event event;
        if (window_next_event(view->display, &event)) {
            input_handle(view, &event);
            continue;
        }
        if (!view->grabbed && loader_take_change(view->scenes)) {
            editor_settle(view, false);
            reload_changes(view);
            continue;
        }
        if (!view->grabbed && !ui_is_dragged())
            work_update(view);
        if (clock_seconds() >= view->recovery_due_at && !view->dragging.kind && !ui_is_dragged())
            editor_write_recovery(view);
        if (view->notice.size && clock_seconds() >= view->notice_until)
            text_free(&view->notice);
        double until = view->shape.height ? update_window(view, &clock) : INFINITY;
        clock.was_moving = is_moving(view);
        bool is_held = view->dragging.kind || ui_is_dragged();
        until = fmin(fmin(until, next_frame(view, &clock)),
                     fmin(due_time(view->notice_until, view->notice.size),
                          due_time(view->recovery_due_at, view->recovery_due_at != 0 && !is_held)));
        window_wait(view->display, view->has_loaded ? 0 : until - clock_seconds());
        view->has_loaded = false;
    }
}

static bool connect_to_display(viewer *view, const char *input, veneer_error *error) {
    view->display = window_connect(error);
    if (view->display)
        return true;
    text hint = {0};
    text_add(&hint, "%s\nWith no display, draw to a file: veneer render ", error->message);
    text_add_shell(&hint, input);
    fail_system(error, "%s -o picture.png", text_string(&hint));
    text_free(&hint);
    return false;
}

static bool open_window(viewer *view, const arguments *given, veneer_error *error) {
    window_desc desc = {"Veneer", view->options.width, view->options.height,
                        .scale_to_screen = !argument(given, "size")};
    if (!window_open(view->display, &desc, error) || !ui_start(view->display, error))
        return false;
    window_shape shape = window_measure(view->display);
    view->show_panels = (float)shape.width >= NARROWEST_WITH_PANELS * fmaxf(1, shape.scale);
    picture_follow_window(view);
    return true;
}

/* The files are read while the driver starts. */
static bool show_first(viewer *view, const arguments *given, request *wanted, veneer_error *error) {
    document *subject = reload_begin(view, wanted, error);
    if (!subject)
        return false;
    if (open_window(view, given, error))
        return reload_finish(view, subject, wanted, error);
    view->edited = subject;
    return false;
}

static bool start(viewer *view, const arguments *given, veneer_error *error) {
    orbit viewpoint;
    veneer_error fault;
    const char *typed = given->operand_count ? given->operands[0] : "sphere";
    const char *resumed = restart_read(&viewpoint, &fault), *input = resumed ? resumed : typed;
    adjustments asked;
    if (!session_read_frame(given, &view->options, error) ||
        !adjustments_read(given, &view->memory, &asked, error) ||
        !connect_to_display(view, input, error))
        return false;
    view->refines = !argument(given, "quality") || view->options.quality == VENEER_QUALITY_BEST;
    view->scenes = loader_create(given, error);
    if (!view->scenes)
        return false;
    bool is_first = strcmp(input, typed) == 0;
    view->failed_request = request_make(input, is_first ? argument(given, "camera") : NULL,
                                        is_first ? argument(given, "material") : NULL);
    view->failed_request.asked =
        is_first ? asked : (adjustments){.changes = asked.changes, .settings = asked.settings};
    if (!resumed) {
        if (!show_first(view, given, &view->failed_request, error))
            return false;
        request_free(&view->failed_request);
        editor_recover(view);
        if (!given->operand_count)
            files_ask_to_open(view);
        return true;
    }
    /* The plugin that did the damage is tried again only when a file changes. */
    request stand_in = request_make(input, NULL, "diffuse");
    bool shown = show_first(view, given, &stand_in, error);
    request_free(&stand_in);
    if (!shown)
        return false;
    stand_in = view->failed_request;
    view->failed_request = (request){0};
    editor_recover(view);
    view->failed_request = stand_in;
    view->shown.orbit = viewpoint;
    view->needs_drawing = true;
    notify_fault(view, &fault);
    return true;
}

static int run_view(const arguments *given) {
    if (refiner_is_child())
        return refiner_serve(given);
    viewer view = {.split.share = 0.5f,
                   .tab = TAB_MATERIAL,
                   .work = work_create(),
                   .thumbnails = previews_create(),
                   .map_checker = doctor_create()};
    veneer_error error;
    bool started = start(&view, given, &error);
    if (started)
        run_loop(&view);
    editor_write_recovery(&view);
    signals_set_restart("");
    refiner_free(&view.refining);
    work_destroy(view.work);
    inspector_free(&view.inspecting);
    split_set_high_poly(&view, NULL, NULL);
    drops_forget_models(&view);
    free((void *)view.dropped_models.items);
    free(view.grabbed);
    previews_destroy(view.thumbnails);
    doctor_destroy(view.map_checker);
    loader_destroy(view.scenes);
    ui_stop();
    window_destroy(view.display);
    document_close(view.edited);
    stage_free(&view.shown);
    request_free(&view.failed_request);
    text_free(&view.fault);
    text_free(&view.notice);
    arena_free(&view.files.memory);
    arena_free(&view.scratch);
    arena_free(&view.memory);
    return started ? EXIT_DONE : print_error(&error);
}

const command view_command = {
    .name = "view",
    .operands = "[INPUT]",
    .most_operands = 1,
    .summary =
        "Show a scene, a model or a texture set in a window, to arrange, tune, bake and export it",
    .details = "With no INPUT it asks for a file. Drag to orbit, right-drag to move the light, "
               "click an object to move it or edit its material, "
               "and press H for the keys. Ctrl+S saves. Saving the scene or a texture, model, "
               "plugin or shader elsewhere updates the picture; after an error the last good one "
               "stays, with the message. A still picture is refined toward the best quality, "
               "unless --quality gives another. With no GPU that stops after about ten seconds, "
               "unless --quality best is given.",
    .options = (const option[]){OPTION_MATERIAL,
                                OPTION_CAMERA,
                                OPTION_PLUGINS,
                                OPTION_SHADERS,
                                OPTION_SIZE,
                                OPTION_SAMPLES,
                                OPTIONS_PICTURE,
                                {0}},
    .examples = "veneer view room.json\n"
                "veneer view Bricks075A_2K-JPG --environment sky.hdr\n"
                "veneer view helmet.glb --material toon\n"
                "veneer view wood/scene.json --plugins wood/build --shaders wood\n",
    .run = run_view,
};
