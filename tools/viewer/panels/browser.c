#include "viewer/panels/browser.h"

#include "base/file.h"
#include "image/image.h"
#include "model/model.h"
#include "viewer/actions.h"
#include "viewer/editor.h"
#include "viewer/textures.h"

#include <dirent.h>
#include <math.h>
#include <string.h>

static bool suits(browsing purpose, const char *name) {
    return purpose == BROWSE_INPUT ? model_has_extension(name) || text_has_suffix(name, ".json")
                                   : image_has_extension(name);
}

static const char *path_in(browser *files, const char *name) {
    return *name == '/' ? name : arena_format(&files->memory, "%s/%s", files->folder, name);
}

/* Folders come first. */
static void enter(browser *files, const char *folder) {
    char *whole = realpath(folder, NULL);
    if (!whole)
        return;
    text_format(files->folder, sizeof files->folder, "%s", whole);
    free(whole);
    arena_free(&files->memory);
    struct dirent **entries = NULL;
    int count = scandir(files->folder, &entries, NULL, versionsort);
    files->names =
        arena_take(&files->memory, count > 0 ? (size_t)count + 1 : 1, sizeof *files->names);
    files->names[0] = "../";
    files->count = 1;
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < count; i++) {
            const char *name = entries[i]->d_name;
            if (*name != '.' && path_is_folder(path_in(files, name)) == !pass &&
                (!pass || suits(files->purpose, name)))
                files->names[files->count++] =
                    arena_format(&files->memory, "%s%s", name, pass ? "" : "/");
        }
    }
    for (int i = 0; i < count; i++)
        free(entries[i]);
    free((void *)entries);
}

void browser_open(viewer *view, browsing purpose, uint32_t param, const char *near) {
    view->files.purpose = purpose;
    view->files.param = param;
    enter(&view->files, path_beside(&view->scratch, near, "."));
}

static void choose(viewer *view, const char *path) {
    browser *files = &view->files;
    if (files->purpose == BROWSE_INPUT)
        action_queue(view, ACTION_OPEN, path);
    else if (files->purpose == BROWSE_ENVIRONMENT)
        editor_set_environment(view, path);
    else
        textures_assign(view, files->param, path, false);
    files->purpose = BROWSE_NONE;
}

void browser_show(viewer *view) {
    static const char *const titles[] = {[BROWSE_INPUT] =
                                             "Open a scene, a model or a folder of maps",
                                         [BROWSE_TEXTURE] = "Pick an image",
                                         [BROWSE_ENVIRONMENT] = "Pick a panorama"};
    browser *files = &view->files;
    ui_begin_dialog(titles[files->purpose], 36);
    char typed[sizeof files->folder];
    memcpy(typed, files->folder, sizeof typed);
    ui_set_width(0);
    const char *picked = ui_text_field(typed, sizeof typed) ? typed : NULL;
    ui_begin_scrolling(files->folder,
                       fmaxf(fminf(24, (float)view->shape.height / ui_line_height() - 10), 3));
    for (size_t i = 0; i < files->count; i++)
        picked = ui_item(files->names[i], false) ? files->names[i] : picked;
    ui_end_scrolling();
    if (ui_button("Cancel", true, 0))
        files->purpose = BROWSE_NONE;
    if (files->purpose == BROWSE_INPUT) {
        ui_same_line(0);
        if (ui_button("Open this folder's maps", true, 0))
            choose(view, files->folder);
    }
    ui_end_dialog();
    if (picked && path_is_folder(path_in(files, picked)))
        enter(files, path_in(files, picked));
    else if (picked)
        choose(view, path_in(files, picked));
}
