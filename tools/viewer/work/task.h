/* Running a command for a panel, one at a time. */
#pragma once

#include "viewer/work/workbench.h"

/* The choices of a panel's size for maps, ending with NULL. The first leaves it to the command. */
extern const char *const map_size_names[];
extern const command bake_command, export_command;
/* The choices of one of a command's options, ending with NULL. */
const char *const *task_choices(const command *chosen, const char *option_name);

/* Runs the command, with -o and the folders of plugins added to the words, which it frees. Of
 * `wanted`, it reads the members from `tab` to `prints_json`. */
void task_start(viewer *view, task wanted, const char *output, word_list *words);
void task_cancel(task *self);
/* If the command has ended, reports that and calls `on_success`. */
void task_collect(viewer *view);

/* Writes a scene whose paths are absolute to a temporary file that is named after `name`. Returns
 * that file's path, or tells the user why not and returns NULL. */
const char *task_write_scene(viewer *view, const cJSON *scene, const char *name);
/* Fills `path` with a name that no file has: `file` without its extension, then `suffix`, then a
 * number if needed, then `extension`. */
void task_name_output(viewer *view, const char *file, const char *suffix, const char *extension,
                      char path[PATH_SIZE]);
