#include "viewer/saving.h"

#include "cli/terminal.h"
#include "document/recovery.h"
#include "viewer/editor.h"
#include "viewer/notices.h"
#include "viewer/reload.h"
#include "viewer/trial.h"

#include <string.h>

bool saving_save(viewer *view, const char *path) {
    /* Even with no edit, an input that is not a scene must first become one. */
    if (!view->scene_is_outdated &&
        (view->edited->kind != INPUT_SCENE || view->shown.source.asked.changes))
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
    if (!(path ? document_save_as(edited, path, &error) : document_save(edited, &error))) {
        notify_failure(view, &error);
        return false;
    }
    recovery_forget(edited);
    loader_note_saved(view->scenes, edited->path);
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
