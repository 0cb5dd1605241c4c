/* `veneer view`: starting up, and a loop that sleeps until there is something new to draw. */
#include "base/parallel.h"
#include "cli/session.h"
#include "cli/terminal.h"
#include "viewer/viewer.h"

#include <math.h>
#include <string.h>

static void follow_window(viewer *view) {
    view->shape = window_measure(view->display);
    if (!view->shape.width || !view->shape.height)
        return;
    bool resized =
        view->options.width != view->shape.width || view->options.height != view->shape.height;
    view->options.width = view->shape.width;
    view->options.height = view->shape.height;
    view->stale |= resized;
    if (resized && view->shown.scene && !view->shown.rig.moved)
        reload_home_camera(view, &view->shown);
}

static bool is_playing(const viewer *view) {
    return !view->paused && view->shape.height && veneer_describe_scene(view->shown.scene).animated;
}

static void redraw(viewer *view) {
    veneer_error error;
    if (!picture_draw(view, &view->shown, &error) &&
        strcmp(error.message, text_string(&view->fault)) != 0)
        hud_report(view, &error);
    picture_present(view);
}

/* Not every display holds frames back to its own rate, so playing is paced here too. */
static double seconds_to_sleep(const viewer *view, double last_frame) {
    if (view->stale && view->shape.height)
        return 0;
    double until = is_playing(view) ? last_frame + view->shape.refresh_seconds * 0.9 : INFINITY;
    return fmin(until, view->notice.size ? view->notice_until : INFINITY) - clock_seconds();
}

static void handle_events(viewer *view) {
    for (window_event event; window_next_event(view->display, &event);) {
        if (event.kind == WINDOW_DAMAGED)
            follow_window(view);
        if (!window_is_closed(view->display))
            input_handle(view, &event);
    }
}

static void run_loop(viewer *view) {
    double last_frame = clock_seconds();
    /* A load takes in events and wake-ups while it waits, so both are looked at before a sleep. */
    for (handle_events(view); !window_is_closed(view->display); handle_events(view)) {
        if (loader_take_change(view->scenes)) {
            reload_changes(view);
            continue;
        }
        double now = clock_seconds();
        if (view->notice.size && now >= view->notice_until) {
            text_free(&view->notice);
            view->stale = true;
        }
        bool playing = is_playing(view);
        view->stale |= playing && seconds_to_sleep(view, last_frame) <= 0;
        if (view->stale && view->shape.height) {
            view->options.time += view->was_playing && playing ? now - last_frame : 0;
            last_frame = now;
            redraw(view);
        }
        view->was_playing = is_playing(view);
        window_wait(view->display, seconds_to_sleep(view, last_frame));
    }
}

static bool start(viewer *view, const arguments *given, veneer_error *error) {
    if (!session_read_frame(given, &view->options, error))
        return false;
    view->display = window_connect(error);
    if (!view->display) {
        text hint = {0};
        text_add(&hint, "%s\nWith no display, draw to a file: veneer render ", error->message);
        text_add_shell(&hint, given->operands[0]);
        fail_system(error, "%s -o picture.png", text_string(&hint));
        text_free(&hint);
        return false;
    }
    view->scenes = loader_create(given, error);
    if (!view->scenes)
        return false;
    /* The files are read while the driver starts. */
    view->refused =
        request_make(given->operands[0], argument(given, "camera"), argument(given, "material"));
    loader_begin(view->scenes, &view->refused);
    window_desc desc = {"Veneer", view->options.width, view->options.height,
                        .scale_to_screen = !argument(given, "size")};
    if (!window_open(view->display, &desc, error))
        return false;
    follow_window(view);
    if (!reload_finish(view, &view->refused, error))
        return false;
    request_free(&view->refused);
    picture_present(view);
    return true;
}

static int run_view(const arguments *given) {
    viewer view = {0};
    veneer_error error;
    bool started = start(&view, given, &error);
    if (started)
        run_loop(&view);
    loader_destroy(view.scenes);
    window_destroy(view.display);
    request_free(&view.shown.source);
    request_free(&view.refused);
    text_free(&view.fault);
    text_free(&view.notice);
    for (int i = 0; i < PANEL_COUNT; i++)
        panel_free(&view.panels[i]);
    return started ? EXIT_DONE : print_error(&error);
}

const command view_command = {
    .name = "view",
    .operands = "INPUT",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Show a scene or a model in a window, and reload what you edit",
    .details = "Drag to orbit, right-drag to move the light, click an object to inspect it, and\n"
               "press H for the keys. Saving the scene or a texture, model, plugin or shader\n"
               "updates the picture; after an error the last good one stays, with the message.",
    .options = (const option[]){OPTION_MATERIAL,
                                OPTION_CAMERA,
                                OPTION_PLUGINS,
                                OPTION_SHADERS,
                                OPTION_SIZE,
                                OPTION_SAMPLES,
                                OPTIONS_PICTURE,
                                {0}},
    .examples = "veneer view room.json\n"
                "veneer view helmet.glb --material toon\n"
                "veneer view wood/scene.json --plugins wood/build --shaders wood\n",
    .run = run_view,
};
