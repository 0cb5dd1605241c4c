/* Replacing the scene on screen, but only by one that loads, compiles and draws. */
#include "base/file.h"
#include "base/parallel.h"
#include "cli/terminal.h"
#include "viewer/viewer.h"

#include <string.h>

static const double PATIENCE_SECONDS = 0.25, PROGRESS_STEP_SECONDS = 0.1;

static void set_title(viewer *view, const char *path, const char *activity) {
    text title = {0};
    text_add_printable(&title, path_name(path));
    text_add(&title, "%s - Veneer", activity);
    window_set_title(view->display, text_string(&title));
    text_free(&title);
}

/* Another file gets a progress bar. The same one keeps its picture, and the title tells. */
static void wait_for_load(viewer *view, const char *path, bool same_file) {
    veneer_renderer *painter = NULL;
    veneer_error error;
    float fraction;
    for (double step = PATIENCE_SECONDS; !loader_wait(view->scenes, step, &fraction);) {
        step = PROGRESS_STEP_SECONDS;
        window_wait(view->display, 0);
        char activity[32];
        text_format(activity, sizeof activity, " (loading, %.0f%%)", fraction * 100);
        set_title(view, path, activity);
        view->shape = window_measure(view->display);
        if (!painter && !same_file)
            painter = veneer_create(&(veneer_renderer_desc){.get_gl_function = window_gl_function},
                                    &error);
        if (painter && hud_draw_progress(view, painter, path, fraction, &error))
            window_present(view->display);
    }
    veneer_destroy(painter);
}

void reload_home_camera(const viewer *view, stage *subject) {
    veneer_camera camera = veneer_get_camera(subject->scene, picture_aspect(view));
    orbit_place(&subject->rig, &camera);
    /* A node's camera has a direction but no point that it looks at. */
    if (subject->source.camera) {
        const veneer_scene_info info = veneer_describe_scene(subject->scene);
        orbit_pivot_on(&subject->rig, info.bounds);
    }
}

static bool same_camera(veneer_camera a, veneer_camera b) {
    bool same = a.fov_y_degrees == b.fov_y_degrees && a.ortho_height == b.ortho_height;
    for (int i = 0; i < 3; i++)
        same &= a.position[i] == b.position[i] && a.target[i] == b.target[i] && a.up[i] == b.up[i];
    return same;
}

/* A fitted camera, which follows the objects, is told from a typed one by following the aspect. */
static bool camera_was_edited(veneer_scene *before, veneer_scene *after) {
    veneer_camera camera = veneer_get_camera(after, 1);
    return !same_camera(camera, veneer_get_camera(before, 1)) &&
           same_camera(camera, veneer_get_camera(after, 1e-3f));
}

static stage make_stage(const viewer *view, veneer_scene *scene, const request *wanted,
                        bool same_file) {
    stage next = {scene, request_copy(wanted), .selected.object = VENEER_NONE};
    if (same_file) {
        next.rig = view->shown.rig;
        next.selected = mark_object(scene, mark_find(&view->shown.selected, scene));
    }
    if (!same_file || (!next.rig.moved && camera_was_edited(view->shown.scene, scene)))
        reload_home_camera(view, &next);
    return next;
}

bool reload_finish(viewer *view, request *wanted, veneer_error *error) {
    bool same_file = view->shown.scene && strcmp(wanted->path, view->shown.source.path) == 0;
    wait_for_load(view, wanted->path, same_file);
    veneer_scene *scene = loader_end(view->scenes, error);
    stage spare = {0};
    if (scene)
        spare = make_stage(view, scene, wanted, same_file);
    bool drawn = scene && picture_draw(view, &spare, error);
    if (drawn) {
        stage old = view->shown;
        view->shown = spare;
        spare = old;
        loader_retire(view->scenes, spare.scene);
    } else {
        veneer_unload(spare.scene);
    }
    request_free(&spare.source);
    if (view->shown.scene)
        set_title(view, view->shown.source.path, "");
    if (drawn && loader_new_warnings(view->scenes))
        hud_notify(view, TONE_WARNING, "%s", loader_new_warnings(view->scenes));
    view->stale = true;
    return drawn;
}

static bool attempt(viewer *view, request *wanted, veneer_error *error) {
    loader_begin(view->scenes, wanted);
    return reload_finish(view, wanted, error);
}

static void succeed(viewer *view) {
    request_free(&view->refused);
    text_free(&view->fault);
}

bool reload_choose(viewer *view, request wanted) {
    veneer_error error;
    text_free(&view->notice);
    request_free(&view->refused);
    view->refused = wanted;
    if (!attempt(view, &view->refused, &error)) {
        hud_report(view, &error);
        return false;
    }
    succeed(view);
    return true;
}

void reload_changes(viewer *view) {
    double start = clock_seconds();
    veneer_error error, refusal;
    text_free(&view->notice);
    bool retrying = view->refused.path;
    bool mended = retrying && attempt(view, &view->refused, &refusal);
    /* A choice that still fails does not hold up edits to what is on screen. */
    request current = request_copy(&view->shown.source);
    bool loaded = mended || attempt(view, &current, &error);
    request_free(&current);
    if (!loaded || (retrying && !mended)) {
        hud_report(view, loaded ? &refusal : &error);
        return;
    }
    succeed(view);
    double milliseconds = (clock_seconds() - start) * 1000;
    if (!view->notice.size)
        hud_notify(view, TONE_GOOD, "Reloaded in %.0f ms", milliseconds);
    picture_present(view);
    print_message("%s: reloaded in %.0f ms", view->shown.source.path, milliseconds);
}
