#include "viewer/work/task.h"

#include "base/file.h"
#include "cli/terminal.h"
#include "cli/workspace.h"
#include "viewer/editor.h"
#include "viewer/notices.h"

#include <signal.h>

const char *const map_size_names[] = {"default", "256",  "512",  "1024",
                                      "2048",    "4096", "8192", NULL};

const char *const *task_choices(const command *chosen, const char *option_name) {
    const option *listed = chosen->options;
    while (strcmp(listed->name, option_name) != 0)
        listed++;
    return listed->choices;
}

void task_start(viewer *view, task wanted, const char *output, word_list *words) {
    task *self = &view->work->current;
    errand_free(self->running);
    text_free(&self->log);
    *self = wanted;
    text_format(self->output, sizeof self->output, "%s", output);
    words_add(words, "--output=%s", output);
    loader_add_options(view->scenes, wanted.tab != TAB_BAKE, words);
    veneer_error error;
    refiner_stop(&view->refining);
    self->running =
        errand_start(&(errand_desc){.words = words, .variable = PROGRESS_VARIABLE "=1"}, &error);
    if (!self->running)
        notify_failure(view, &error);
    words_free(words);
}

void task_cancel(task *self) {
    if (self->running)
        errand_signal(self->running, SIGTERM);
    self->was_cancelled = true;
}

/* The panel is narrow, so the folders of the output and of temporary files are left out. */
static void add_to_log(workbench *work, const char *said) {
    const char *output = work->current.output;
    size_t lengths[] = {(size_t)(path_name(output) - output),
                        work->folder ? strlen(work->folder) : 0};
    while (*said) {
        if (lengths[1] && strncmp(said, work->folder, lengths[1]) == 0 && said[lengths[1]])
            said += lengths[1] + 1;
        else if (lengths[0] > 1 && strncmp(said, output, lengths[0]) == 0)
            said += lengths[0];
        else
            text_add_bytes(&work->current.log, said++, 1);
    }
}

void task_collect(viewer *view) {
    task *self = &view->work->current;
    if (!self->running || !errand_look(self->running).has_ended)
        return;
    errand *ended = self->running;
    self->running = NULL;
    int status = errand_look(ended).status;
    if (status != 0 && self->was_cancelled) {
        notify(view, TONE_PLAIN, "%s was cancelled. No file was changed.", self->verb);
        errand_free(ended);
        return;
    }
    self->has_failed = status != 0;
    add_to_log(view->work, errand_messages(ended));
    add_to_log(view->work, self->prints_json ? "" : errand_output(ended));
    if (self->has_failed && !self->log.size)
        text_add(&self->log, "%s stopped unexpectedly. The machine may be out of memory.\n",
                 self->verb);
    if (self->log.size)
        print_message("%.*s", (int)self->log.size - 1, self->log.bytes);
    editor_settle(view, false);
    if (self->has_failed)
        notify(view, TONE_ERROR, "%s failed: %s", self->verb, text_string(&self->log));
    else
        notify(view, TONE_GOOD, "Wrote %s", self->output);
    if (!self->has_failed && self->on_success)
        self->on_success(view, errand_output(ended));
    errand_free(ended);
}

const char *task_write_scene(viewer *view, const cJSON *scene, const char *name) {
    workbench *work = view->work;
    const char *temporary = getenv("TMPDIR");
    veneer_error error;
    if (!work->folder)
        work->folder = workspace_make(temporary && *temporary ? temporary : "/tmp", &error);
    const char *path = work->folder ? arena_format(&view->scratch, "%s/%s.json", work->folder,
                                                   path_stem(&view->scratch, name))
                                    : NULL;
    char *json = cJSON_Print(scene);
    bool written = path && file_write(path, json, strlen(json), &error);
    cJSON_free(json);
    if (!written)
        notify_failure(view, &error);
    return written ? path : NULL;
}

void task_name_output(viewer *view, const char *file, const char *suffix, const char *extension,
                      char path[PATH_SIZE]) {
    const char *stem = path_beside(&view->scratch, file, path_stem(&view->scratch, file));
    text_format(path, PATH_SIZE, "%s%s%s", stem, suffix, extension);
    for (int number = 2; file_stamp_of(path).inode; number++)
        text_format(path, PATH_SIZE, "%s%s-%d%s", stem, suffix, number, extension);
}
