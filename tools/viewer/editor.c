#include "viewer/editor.h"

#include "base/file.h"
#include "base/parallel.h"
#include "document/recovery.h"
#include "input/settings_json.h"
#include "viewer/catch_up.h"
#include "viewer/draft.h"
#include "viewer/notices.h"
#include "viewer/picture.h"
#include "viewer/reload.h"
#include "viewer/trial.h"

#include <string.h>

/* Writing out a large scene takes a while, so that waits for a pause in the editing. */
static const double RECOVERY_DELAY_SECONDS = 2;

scene_json *editor_read(viewer *view) {
    if (view->scene_is_outdated)
        return NULL;
    if (!*document_text(view->edited) && !view->edited->draft.root)
        document_set_draft(view->edited, draft_for_bare_model(view));
    return document_draft(view->edited, &(veneer_error){0});
}

cJSON *editor_begin(viewer *view) {
    edit *editing = &view->editing;
    if (editing->draft)
        return editing->draft->root;
    editing->draft = editor_read(view);
    if (!editing->draft) {
        notify(view, TONE_WARNING, "The scene has an error. Correct that first, or undo.");
        return NULL;
    }
    editing->wanted = request_copy(&view->shown.source);
    editing->must_load = !*document_text(view->edited);
    trial_keep_harmless(view);
    return editing->draft->root;
}

void editor_end(viewer *view, bool is_shown) {
    view->editing.must_load |= !is_shown;
    view->needs_drawing = true;
}

static void abandon(viewer *view) {
    request_free(&view->editing.wanted);
    view->editing = (edit){0};
    document_set_draft(view->edited, NULL);
}

bool editor_begin_copy(viewer *view) {
    editor_settle(view, false);
    if (!editor_begin(view))
        return false;
    if (trial_describe(view))
        trial_keep_all(view);
    return true;
}

char *editor_end_copy(viewer *view) {
    char *json = document_draft_text(view->edited);
    abandon(view);
    return json;
}

char *editor_shown_text(viewer *view) {
    if (view->edited->kind == INPUT_SCENE && !view->editing.draft &&
        !view->shown.source.asked.changes && !trial_describe(view))
        return memory_string(document_text(view->edited));
    return editor_begin_copy(view) ? editor_end_copy(view) : NULL;
}

void editor_write_recovery(viewer *view) {
    veneer_error error;
    if (view->recovery_due_at != 0 && !recovery_keep(view->edited, &error))
        notify(view, TONE_WARNING, "Unsaved changes would be lost in a crash: %s", error.message);
    view->recovery_due_at = 0;
}

static void keep_for_recovery(viewer *view) {
    view->recovery_due_at = clock_seconds() + RECOVERY_DELAY_SECONDS;
    if (!catch_up_is_needed(view))
        editor_write_recovery(view);
}

static bool show_current(viewer *view) {
    view->scene_is_outdated = true;
    bool shown = reload_choose(view, request_copy(&view->shown.source));
    request_free(&view->failed_request);
    return shown;
}

/* A copy of the text on screen, if catch_up may be able to follow an edit of it. Else NULL. */
static char *text_to_catch_up_from(viewer *view) {
    bool is_plain =
        !view->scene_is_outdated && !view->shown.source.asked.changes && !trial_describe(view);
    return catch_up_is_needed(view) && is_plain ? memory_string(document_text(view->edited)) : NULL;
}

/* For an edit that the scene on screen has followed without a reload. */
static void note_caught_up(viewer *view) {
    view->shown.has_pivot = false;
    view->needs_drawing = view->split.needs_loading = true;
    notify_title(view, view->edited, "");
}

bool editor_settle(viewer *view, bool control_is_held) {
    edit done = view->editing;
    view->editing.amends &= control_is_held;
    if (!done.draft || (control_is_held && !done.must_load))
        return true;
    view->editing = (edit){0};
    char *before = done.must_load ? text_to_catch_up_from(view) : NULL;
    bool has_version = document_commit(view->edited, done.amends) || done.amends;
    veneer_error error;
    request_free(&view->failed_request);
    bool shown = done.must_load ? before && !view->shown.source.camera == !done.wanted.camera &&
                                      catch_up(view, before)
                                : catch_up_is_needed(view);
    free(before);
    if (shown) {
        view->shown.source.asked = done.wanted.asked;
        note_caught_up(view);
    }
    shown = shown || reload_now(view, &done.wanted, &error);
    if (shown) {
        text_free(&view->fault);
        view->editing.amends = control_is_held && has_version;
    } else {
        if (has_version)
            document_revoke(view->edited);
        show_current(view);
        notify_failure(view, &error);
    }
    request_free(&done.wanted);
    keep_for_recovery(view);
    return shown;
}

void editor_cancel(viewer *view) {
    if (view->editing.amends)
        document_revoke(view->edited);
    abandon(view);
    show_current(view);
    keep_for_recovery(view);
}

cJSON *editor_begin_effects(viewer *view) {
    cJSON *root = editor_begin(view);
    if (!root)
        return NULL;
    trial_keep_effects(view);
    return json_get(root, "effects") ? json_get(root, "effects")
                                     : cJSON_AddArrayToObject(root, "effects");
}

cJSON *editor_begin_material(viewer *view, material_user user) {
    if (!editor_begin(view))
        return NULL;
    if (user.effect != VENEER_NONE)
        return draft_open_effect(view->editing.draft->root,
                                 cJSON_GetArrayItem(editor_begin_effects(view), (int)user.effect));
    trial_keep_material(view, user.object);
    return draft_material(view, user.object, false);
}

void editor_keep_view(viewer *view) {
    cJSON *root = editor_begin(view);
    if (!root)
        return;
    /* The scene's own camera is shown widened beside the panels, which is no change to keep. */
    orbit kept = view->shown.orbit;
    if (!kept.moved) {
        veneer_camera own = veneer_get_camera(view->shown.scene, picture_aspect(view));
        bool is_widened =
            (own.fov_y_degrees != 0 && own.fov_y_degrees != kept.camera.fov_y_degrees) ||
            own.ortho_height != kept.camera.ortho_height;
        if (is_widened)
            orbit_place(&kept, &own);
        view->shown.orbit.moved = !is_widened; /* so that the reload leaves the picture as it is */
    }
    veneer_camera camera = orbit_in_scene(&kept, view->shown.scene);
    json_put(root, "camera", settings_json_camera(&camera));
    free(view->editing.wanted.camera);
    view->editing.wanted.camera = NULL;
    editor_end(view, false);
    notify(view, TONE_PLAIN, "This view is now the scene's camera");
}

void editor_keep_trial(viewer *view) {
    const char *tried = trial_describe(view);
    if (!tried || !editor_begin(view))
        return;
    trial_keep_all(view);
    editor_end(view, false);
    notify(view, TONE_PLAIN, "Kept %s", tried);
}

void editor_set_param(viewer *view, material_user user, const char *param, cJSON *value) {
    cJSON *material = editor_begin_material(view, user);
    if (!material) {
        cJSON_Delete(value);
        return;
    }
    veneer_scene *scene = view->shown.scene;
    const cJSON *root = view->editing.draft->root;
    const char *name = arena_string(
        &view->scratch, veneer_describe_material(scene, viewer_material_of(view, user)).name);
    cJSON *params = json_open(material, "params", NULL);
    json_put(params, param,
             value || json_get(params, param) || user.effect != VENEER_NONE ? value
                                                                            : cJSON_CreateNull());
    /* Equal materials are one material in the live scene, until a load has separated them. */
    bool is_apart = view->editing.amends || material == json_get(json_get(root, "materials"), name);
    char *json = is_apart && (cJSON_IsNumber(value) || cJSON_IsArray(value))
                     ? cJSON_PrintUnformatted(value)
                     : NULL;
    veneer_error error;
    editor_end(view, json && veneer_set_param_json(scene, name, param, json, &error));
    cJSON_free(json);
}

void editor_set_setting(viewer *view, const scene_setting *setting, setting_value value) {
    cJSON *root = editor_begin(view);
    if (!root)
        return;
    veneer_settings settings = veneer_get_settings(view->shown.scene);
    setting_put(&settings, setting, value);
    adjustments *asked = &view->editing.wanted.asked;
    setting_set which = setting_bit(setting);
    /* A change to an environment that only an option gave needs that environment saved too. */
    if (setting->in_environment)
        which |= asked->changes & SETTING_BIT(environment);
    asked->changes &= ~which;
    settings_json_write(root, view->edited->path, &settings, which);
    veneer_error error;
    /* These two also change the default lights and camera, which only a load works out. */
    editor_end(view, !(which & (SETTING_BIT(environment) | SETTING_BIT(up))) &&
                         veneer_set_settings(view->shown.scene, &settings, &error));
}

void editor_set_environment(viewer *view, const char *file) {
    editor_set_setting(view, setting_named(&scene_environment_object, "file"),
                       (setting_value){.file = file});
}

void editor_undo(viewer *view, bool redo) {
    editor_settle(view, false);
    char *before = text_to_catch_up_from(view);
    if (!(redo ? document_redo : document_undo)(view->edited))
        notify(view, TONE_DIM, "Nothing to %s", redo ? "redo" : "undo");
    else if (before && catch_up(view, before))
        note_caught_up(view);
    else
        show_current(view);
    free(before);
    keep_for_recovery(view);
}

void editor_recover(viewer *view) {
    bool overruled;
    if (!recovery_restore(view->edited, &overruled))
        return;
    bool is_modified = document_is_modified(view->edited);
    if (is_modified && !show_current(view))
        return;
    keep_for_recovery(view);
    if (is_modified || overruled)
        notify(view, TONE_WARNING, "%s%s",
               is_modified ? "These are your unsaved changes from last time. Ctrl+Z drops them. "
                           : "",
               overruled ? "The file has since changed where you had edited it; Redo (Ctrl+Y) "
                           "applies your edit."
                         : "");
}
