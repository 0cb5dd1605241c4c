/* Watching files with inotify. A change is reported once the program that saves the file has
 * finished. */
#pragma once

#include "base/error.h"

typedef struct watch watch;

/* `wake` is called, on another thread, when there is a change to take. */
watch *watch_start(void (*wake)(void), veneer_error *error);
/* Accepts NULL, as do the functions below. */
void watch_stop(watch *files);

/* Starts a round of additions. */
void watch_begin(watch *files);
/* Watches a path, which need not exist, and every folder and link that leads to it. With an
 * `extension`, such as ".so", the path is a folder whose files of that kind are watched. */
bool watch_add(watch *files, const char *path, const char *extension, veneer_error *error);
/* Forgets all that was not added in this round. */
void watch_trim(watch *files);

/* Whether anything has changed since this was last asked. Changes to a file whose name, without its
 * folder, is `ignored` do not count, if they were the only ones. That name may be NULL. */
bool watch_take_change(watch *files, const char *ignored);
