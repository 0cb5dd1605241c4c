#include "viewer/editor.h"

#include "base/file.h"
#include "cli/terminal.h"
#include "document/recovery.h"
#include "input/settings_json.h"
#include "viewer/adopt.h"
#include "viewer/notices.h"
#include "viewer/reload.h"

#include <string.h>

cJSON *editor_begin(viewer *view) {
    edit *editing = &view->editing;
    if (editing->draft.root)
        return editing->draft.root;
    if (view->out_of_step) {
        notify(view, TONE_WARNING, "The scene has an error. Mend that first, or undo.");
        return NULL;
    }
    bool is_bare = !*document_text(view->edited);
    if (is_bare && !view->edited->draft)
        view->edited->draft = adopt_bare_model(view);
    veneer_error error;
    cJSON *root = document_draft(view->edited, &error);
    if (!root) {
        notify_failure(view, &error);
        return NULL;
    }
    editing->draft = scene_json_index(root);
    editing->wanted = request_copy(&view->shown.source);
    editing->must_load = adopt_request(view) || is_bare;
    return root;
}

void editor_end(viewer *view, bool is_shown) {
    view->editing.must_load |= !is_shown;
    view->stale = true;
}

static void keep_for_recovery(viewer *view) {
    veneer_error error;
    if (!recovery_keep(view->edited, &error))
        notify(view, TONE_WARNING, "Unsaved changes would not outlast a crash: %s", error.message);
}

static bool show_current(viewer *view) {
    view->out_of_step = true;
    bool shown = reload_choose(view, request_copy(&view->shown.source));
    request_free(&view->refused);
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
    request_free(&view->refused);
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

void editor_set_param(viewer *view, const char *param, cJSON *value) {
    cJSON *root = editor_begin(view);
    if (!root) {
        cJSON_Delete(value);
        return;
    }
    veneer_scene *scene = view->shown.scene;
    uint32_t object = viewer_subject(view);
    const char *name = arena_string(
        &view->scratch,
        veneer_describe_material(scene, veneer_describe_object(scene, object).material).name);
    cJSON *material = adopt_material_of(view, object, false),
          *params = json_open(material, "params", NULL);
    json_put(params, param, value || json_get(params, param) ? value : cJSON_CreateNull());
    /* Materials that are alike are one in the live scene, until a load has told them apart. */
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
    editor_end(view, !(which & SETTING_BIT(environment)) &&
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
    /* Even with no edit, there may be something to adopt. */
    if (!view->out_of_step)
        editor_begin(view);
    editor_settle(view, false);
    document *edited = view->edited;
    veneer_error error;
    if (!*document_text(edited))
        return false;
    /* What cannot be read is refused below, unless it is gone. */
    reload_refresh_document(view, &error);
    bool was_overruled =
        view->out_of_step && view->notice.size && view->notice_tone == TONE_WARNING;
    const char *input = arena_string(&view->scratch, edited->input);
    if (!document_save(edited, &error)) {
        notify_failure(view, &error);
        return false;
    }
    recovery_forget(input);
    free(view->shown.source.path);
    view->shown.source.path = memory_string(edited->input);
    if (view->out_of_step || strcmp(input, edited->input) != 0) {
        request current = request_copy(&view->shown.source);
        if (!reload_now(view, &current, &error))
            notify_fault(view, &error);
        request_free(&current);
    }
    notify_title(view, edited, "");
    print_message("%s: saved", edited->path);
    if (!was_overruled)
        notify(view, TONE_GOOD, "Saved %s%s", edited->path,
               view->shown.source.asked.changes
                   ? ", without the command line's light and background"
                   : "");
    return true;
}

void editor_recover(viewer *view) {
    bool overruled;
    if (!recovery_restore(view->edited, &overruled) || !document_is_modified(view->edited))
        return;
    if (show_current(view))
        notify(view, TONE_WARNING,
               "These are your unsaved changes from last time. Ctrl+Z drops them.");
}
