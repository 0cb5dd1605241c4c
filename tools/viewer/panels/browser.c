#include "viewer/panels/browser.h"

#include "base/file.h"
#include "viewer/actions.h"

#include <dirent.h>
#include <math.h>
#include <string.h>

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
                (!pass || files->question->suits(name)))
                files->names[files->count++] =
                    arena_format(&files->memory, "%s%s", name, pass ? "" : "/");
        }
    }
    for (int i = 0; i < count; i++)
        free(entries[i]);
    free((void *)entries);
}

void browser_open(viewer *view, const file_question *question, const char *near) {
    browser *files = &view->files;
    files->question = question;
    files->is_new = true;
    *files->replacing = '\0';
    text_format(files->name, sizeof files->name, "%s", path_name(near));
    enter(files, ".");
    enter(files, path_beside(&view->scratch, near, "."));
}

static void choose(viewer *view, const char *path) {
    if (view->files.question) /* the dialog may have been answered in this very frame */
        action_call(view, view->files.question->on_chosen, path);
    view->files.question = NULL;
}

/* The file that the typed name stands for. */
static const char *path_to_write(viewer *view) {
    const browser *files = &view->files;
    const char *name = files->name, *extension = files->question->new_extension;
    const char *home = strncmp(name, "~/", 2) == 0 ? getenv("HOME") : NULL;
    return arena_format(&view->scratch, "%s%s%s%s",
                        home           ? home
                        : *name == '/' ? ""
                                       : files->folder,
                        home || *name == '/' ? "" : "/", name + (home != NULL),
                        files->question->suits(name) ? "" : extension);
}

/* A file that exists is replaced only after a warning. A folder is written into. */
static void show_name_to_write(viewer *view) {
    browser *files = &view->files;
    if (files->is_new)
        ui_focus_next();
    ui_set_width(0);
    ui_push_id(1);
    bool confirms = ui_text_field(files->name, sizeof files->name);
    ui_pop_id();
    const char *path = path_to_write(view);
    bool was_warned = strcmp(files->replacing, path) == 0;
    if (was_warned)
        ui_text(TONE_WARNING, "%s exists already. Replace it?", path_name(path));
    confirms |= ui_button(was_warned ? "Replace" : "OK", *files->name, 5);
    ui_same_line(0);
    files->is_new = false;
    if (!confirms || !*files->name)
        return;
    if (was_warned || !file_stamp_of(path).inode || path_is_folder(path)) {
        choose(view, path);
    } else {
        text_format(files->replacing, sizeof files->replacing, "%s", path);
        files->is_new = true; /* so that Enter can answer */
    }
}

void browser_show(viewer *view) {
    browser *files = &view->files;
    const file_question *question = files->question;
    ui_begin_dialog(question->title, fminf(36, (float)view->shape.width / ui_line_height()));
    char typed[sizeof files->folder];
    memcpy(typed, files->folder, sizeof typed);
    ui_set_width(0);
    const char *picked = ui_text_field(typed, sizeof typed) ? typed : NULL;
    ui_begin_scrolling(files->folder,
                       fmaxf(fminf(24, (float)view->shape.height / ui_line_height() - 14), 3));
    for (size_t i = 0; i < files->count; i++)
        picked = ui_item(files->names[i], false) ? files->names[i] : picked;
    ui_end_scrolling();
    if (question->new_extension)
        show_name_to_write(view);
    if (ui_button("Cancel", true, 0))
        files->question = NULL;
    if (question->folder_button) {
        ui_same_line(0);
        if (ui_button(question->folder_button, true, 0))
            choose(view, files->folder);
    }
    ui_end_dialog();
    if (!picked || !files->question)
        return;
    if (path_is_folder(path_in(files, picked)))
        enter(files, path_in(files, picked));
    else if (question->new_extension)
        text_format(files->name, sizeof files->name, "%s", picked);
    else
        choose(view, path_in(files, picked));
}

bool browser_row(viewer *view, const char *label, const file_question *question, const char *path,
                 bool can_clear) {
    ui_begin_row(TONE_PLAIN, label, NULL, can_clear);
    if (ui_slot(0,
                *path       ? path_name(path)
                : can_clear ? "none"
                            : "choose…",
                *path ? TONE_PLAIN : TONE_DIM))
        browser_open(view, question, *path ? path : view->edited->path);
    ui_hint(*path ? path : "Click to choose a file, or drop one here", 0, 0);
    bool clears = ui_end_row(can_clear && *path ? "Use none" : NULL);
    if (view->dropped && !question->new_extension && question->suits(view->dropped) &&
        ui_is_under_pointer()) {
        action_call(view, question->on_chosen, view->dropped);
        view->dropped = NULL;
    }
    return clears;
}
