#include "viewer/panels/files.h"

#include "model/model.h"
#include "viewer/actions.h"
#include "viewer/panels/browser.h"
#include "viewer/saving.h"

static bool is_scene(const char *name) {
    return text_has_suffix(name, ".json");
}

bool files_is_scene_or_model(const char *name) {
    return is_scene(name) || model_has_extension(name);
}

static void open_input(viewer *view, const char *path) {
    action_queue(view, ACTION_OPEN, path);
}

void files_ask_to_open(viewer *view) {
    static const file_question question = {"Open a scene, a model or a folder of maps",
                                           files_is_scene_or_model, open_input,
                                           .folder_button = "Open this folder's maps"};
    browser_open(view, &question, view->edited->path);
}

static void save_as(viewer *view, const char *path) {
    saving_save(view, path);
}

void files_ask_to_save(viewer *view) {
    static const file_question question = {"Save the scene as", is_scene, save_as,
                                           .new_extension = ".json"};
    browser_open(view, &question, view->edited->path);
}
