#include "viewer/editor.h"

#include "base/file.h"
#include "cli/terminal.h"
#include "document/recovery.h"
#include "input/settings_json.h"
#include "viewer/draft.h"
#include "viewer/notices.h"
#include "viewer/reload.h"
#include "viewer/trial.h"

#include <string.h>

cJSON *editor_begin(viewer *view) {
    edit *editing = &view->editing;
    if (editing->draft.root)
        return editing->draft.root;
    if (view->scene_is_outdated) {
        notify(view, TONE_WARNING, "The scene has an error. Correct that first, or undo.");
        return NULL;
    }
    bool is_bare = !*document_text(view->edited);
    if (is_bare && !view->edited->draft)
        view->edited->draft = draft_for_bare_model(view);
    veneer_error error;
    cJSON *root = document_draft(view->edited, &error);
    if (!root) {
        notify_failure(view, &error);
        return NULL;
    }
    editing->draft = scene_json_index(root);
    editing->wanted = request_copy(&view->shown.source);
    editing->must_load = is_bare;
    trial_keep_harmless(view);
    return root;
}

void editor_end(viewer *view, bool is_shown) {
    view->editing.must_load |= !is_shown;
    view->needs_drawing = true;
}

static void keep_for_recovery(viewer *view) {
    veneer_error error;
    if (!recovery_keep(view->edited, &error))
        notify(view, TONE_WARNING, "Unsaved changes would be lost in a crash: %s", error.message);
}

static bool show_current(viewer *view) {
    view->scene_is_outdated = true;
    bool shown = reload_choose(view, request_copy(&view->shown.source));
    request_free(&view->failed_request);
    return shown;
}

void editor_settle(viewer *view, bool control_is_held) {
    edit done = view->editing;
    view->editing.amends &= control_is_held;
    if (!done.draft.root || (control_is_held && !done.must_load))
        return;
    view->editing = (edit){0};
    free(done.draft.nodes.items);
    bool has_version = document_commit(view->edited, done.amends) || done.amends;
    veneer_error error;
    request_free(&view->failed_request);
    if (reload_now(view, &done.wanted, &error)) {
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
}

cJSON *editor_begin_material(viewer *view) {
    if (!editor_begin(view))
        return NULL;
    uint32_t object = viewer_current_object(view);
    trial_keep_material(view, object);
    return draft_material(view, object, false);
}

void editor_keep_trial(viewer *view) {
    const char *tried = trial_describe(view);
    if (!tried || !editor_begin(view))
        return;
    trial_keep_all(view);
    editor_end(view, false);
    notify(view, TONE_PLAIN, "Kept %s", tried);
}

void editor_set_param(viewer *view, const char *param, cJSON *value) {
    cJSON *material = editor_begin_material(view), *root = view->editing.draft.root;
    if (!material) {
        cJSON_Delete(value);
        return;
    }
    veneer_scene *scene = view->shown.scene;
    uint32_t object = viewer_current_object(view);
    const char *name = arena_string(
        &view->scratch,
        veneer_describe_material(scene, veneer_describe_object(scene, object).material).name);
    cJSON *params = json_open(material, "params", NULL);
    json_put(params, param, value || json_get(params, param) ? value : cJSON_CreateNull());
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
    if (!(redo ? document_redo : document_undo)(view->edited)) {
        notify(view, TONE_DIM, "Nothing to %s", redo ? "redo" : "undo");
        return;
    }
    show_current(view);
    keep_for_recovery(view);
}

bool editor_save(viewer *view) {
    /* Even with no edit, an input that is not a scene must first become one. */
    if (!view->scene_is_outdated)
        editor_begin(view);
    editor_settle(view, false);
    document *edited = view->edited;
    veneer_error error;
    if (!*document_text(edited))
        return false;
    /* If the file cannot be read, document_save refuses to overwrite it. */
    reload_refresh_document(view, &error);
    bool was_overruled =
        view->scene_is_outdated && view->notice.size && view->notice_tone == TONE_WARNING;
    const char *input = arena_string(&view->scratch, edited->input);
    if (!document_save(edited, &error)) {
        notify_failure(view, &error);
        return false;
    }
    recovery_forget(edited);
    free(view->shown.source.path);
    view->shown.source.path = memory_string(edited->input);
    if (view->scene_is_outdated || strcmp(input, edited->input) != 0) {
        request current = request_copy(&view->shown.source);
        if (!reload_now(view, &current, &error))
            notify_fault(view, &error);
        request_free(&current);
    }
    notify_title(view, edited, "");
    print_message("%s: saved", edited->path);
    const char *tried = trial_describe(view);
    if (tried && !was_overruled)
        notify(view, TONE_WARNING,
               "Saved %s, without what is only being tried: %s. Enter keeps that.", edited->path,
               tried);
    else if (!was_overruled)
        notify(view, TONE_GOOD, "Saved %s", edited->path);
    return true;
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
