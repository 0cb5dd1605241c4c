#include "viewer/reload.h"

#include "base/parallel.h"
#include "cli/terminal.h"
#include "viewer/notices.h"
#include "viewer/picture.h"

#include <string.h>

static const double PATIENCE_SECONDS = 0.25, PROGRESS_STEP_SECONDS = 0.1;

void reload_show_progress(viewer *view, const char *input, float fraction) {
    window_shape shape = window_measure(view->display);
    if (!shape.height)
        return;
    /* ImGui uses a window's first frame only to measure it. */
    for (int frame = 0; frame < 2; frame++) {
        ui_begin_frame(shape);
        ui_begin_overlay("loading", (ui_rect){0, 0, (float)shape.width, (float)shape.height}, 0.5f,
                         0.5f, false);
        ui_text(TONE_PLAIN, "Loading %s", notice_name(&view->scratch, input));
        ui_progress(fraction, 20);
        ui_end_window();
        ui_end_frame();
    }
    paint_clear(shape.width, shape.height);
    ui_paint();
    window_present(view->display);
}

/* A new file shows a progress bar. A reload keeps the picture, and shows progress in the title. */
static void wait_for_load(viewer *view, const document *subject) {
    float fraction;
    for (double step = PATIENCE_SECONDS; !loader_wait(view->scenes, step, &fraction);) {
        step = PROGRESS_STEP_SECONDS;
        window_wait(view->display, 0);
        char activity[32];
        text_format(activity, sizeof activity, " (loading, %.0f%%)", fraction * 100);
        notify_title(view, subject, activity);
        if (subject != view->edited)
            reload_show_progress(view, subject->input, fraction);
    }
}

static bool same_camera(veneer_camera a, veneer_camera b) {
    bool same = a.fov_y_degrees == b.fov_y_degrees && a.ortho_height == b.ortho_height;
    for (int i = 0; i < 3; i++)
        same &= a.position[i] == b.position[i] && a.target[i] == b.target[i] && a.up[i] == b.up[i];
    return same;
}

/* A fitted camera moves when objects do, which is no edit. Only a fitted camera depends on the
 * aspect ratio, so that tells the two apart. */
static bool camera_was_edited(veneer_scene *before, veneer_scene *after) {
    veneer_camera camera = veneer_get_camera(after, 1);
    return !same_camera(camera, veneer_get_camera(before, 1)) &&
           same_camera(camera, veneer_get_camera(after, 1e-3f));
}

static stage make_stage(const viewer *view, veneer_scene *scene, const request *wanted,
                        bool same_file) {
    stage next = stage_make(scene, wanted);
    /* The options have proved right, so a later edit or material must not fail because of them. */
    next.source.asked.is_lenient = true;
    if (same_file) {
        next.orbit = view->shown.orbit;
        stage_follow_selection(&next, &view->shown);
    }
    if (!same_file || veneer_get_settings(scene).up != veneer_get_settings(view->shown.scene).up ||
        (!next.orbit.moved && camera_was_edited(view->shown.scene, scene)))
        picture_home_camera(view, &next);
    return next;
}

document *reload_begin(viewer *view, request *wanted, veneer_error *error) {
    bool is_open = view->edited && strcmp(wanted->path, view->edited->input) == 0;
    document *subject = is_open ? view->edited : document_open(wanted->path, error);
    refiner_stop(&view->refining);
    if (subject)
        loader_begin(view->scenes, subject, wanted);
    return subject;
}

static void take_document(viewer *view, document *opened) {
    document_close(view->edited);
    view->edited = opened;
    view->document_number++;
    view->has_slow_steps = false;
    view->options.time = 0;
    view->split.kind = SPLIT_NONE;
    if (opened->report) {
        print_message("%s", opened->report);
        notify(view, TONE_PLAIN, "%s", opened->report);
    }
    if (opened->doubts) {
        print_message("warning: %s", opened->doubts);
        notify(view, TONE_WARNING, "%s", opened->doubts);
    }
}

bool reload_finish(viewer *view, document *subject, request *wanted, veneer_error *error) {
    bool same_file = subject == view->edited;
    wait_for_load(view, subject);
    view->has_loaded = true;
    veneer_scene *scene = loader_end(view->scenes, error);
    stage spare = {0};
    if (scene)
        spare = make_stage(view, scene, wanted, same_file);
    bool drawn = scene && picture_draw(view, &spare, error);
    if (drawn) {
        stage old = view->shown;
        view->shown = spare;
        spare = old;
        /* Otherwise the right side stays until its successor is loaded, which then shares its
         * files.
         */
        if (loader_has_new_renderer(view->scenes)) {
            veneer_unload(view->split.scene);
            view->split.scene = NULL;
        }
        view->split.needs_loading = true;
        view->scene_is_outdated = false;
        /* The JSON that stands for a bare model was made from the old scene. */
        if (same_file && !view->editing.draft && !*document_text(subject))
            document_set_draft(subject, NULL);
        loader_retire(view->scenes, spare.scene);
    } else {
        view->needs_drawing |= scene != NULL;
        veneer_unload(spare.scene);
    }
    stage_free(&spare);
    if (!same_file && drawn)
        take_document(view, subject);
    else if (!same_file)
        document_close(subject);
    if (view->edited)
        notify_title(view, view->edited, "");
    if (drawn && loader_new_warnings(view->scenes))
        notify(view, TONE_WARNING, "%s", loader_new_warnings(view->scenes));
    return drawn;
}

bool reload_now(viewer *view, request *wanted, veneer_error *error) {
    document *subject = reload_begin(view, wanted, error);
    return subject && reload_finish(view, subject, wanted, error);
}

static void succeed(viewer *view) {
    request_free(&view->failed_request);
    text_free(&view->fault);
}

bool reload_choose(viewer *view, request wanted) {
    veneer_error error;
    text_free(&view->notice);
    request_free(&view->failed_request);
    view->failed_request = wanted;
    if (!reload_now(view, &view->failed_request, &error)) {
        notify_fault(view, &error);
        return false;
    }
    succeed(view);
    return true;
}

bool reload_refresh_document(viewer *view, veneer_error *error) {
    bool overruled;
    char *before = memory_string(document_text(view->edited));
    bool read = document_refresh(view->edited, &overruled, error);
    view->scene_is_outdated |= strcmp(before, document_text(view->edited)) != 0;
    free(before);
    if (overruled)
        notify(view, TONE_WARNING,
               "%s changed on disk where you had edited it. The file's version is shown%s.",
               view->edited->path,
               view->edited->current + 1 < view->edited->versions.count
                   ? "; Redo (Ctrl+Y) applies yours"
                   : "");
    return read;
}

void reload_changes(viewer *view) {
    double start = clock_seconds();
    veneer_error error, refusal;
    if (view->notice_tone != TONE_GOOD && view->notice_tone != TONE_WARNING)
        text_free(&view->notice);
    bool read = reload_refresh_document(view, &error);
    bool retrying = view->failed_request.path;
    bool mended = retrying && reload_now(view, &view->failed_request, &refusal);
    /* A request that still fails must not block reloading the scene on screen. */
    request current = request_copy(&view->shown.source);
    bool loaded = mended || (read && reload_now(view, &current, &error));
    request_free(&current);
    if (!loaded || (retrying && !mended)) {
        notify_fault(view, loaded ? &refusal : &error);
        return;
    }
    succeed(view);
    double milliseconds = (clock_seconds() - start) * 1000;
    if (!view->notice.size)
        notify(view, TONE_DIM, "Reloaded in %.0f ms", milliseconds);
    print_message("%s: reloaded in %.0f ms", view->shown.source.path, milliseconds);
}
