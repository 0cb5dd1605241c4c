/* Replacing files safely. The new contents go to a hidden temporary file in the same folder, the
 * draft, which is then renamed over the target. A reader sees the old file or the whole new one.
 *
 *     file_draft draft;
 *     draft_plan(pool, "out.png", &draft, error);   can the file be written?
 *     draft_write(&draft, bytes, size, error);      the target is still unchanged
 *     draft_commit(&draft, 1, error);               all of the targets change, or none
 *
 * For one file, file_write in base/file.h does all three. */
#pragma once

#include "base/memory.h"

typedef struct file_draft {
    const char *path;      /* as it was given, for messages */
    const char *target;    /* absolute, with symbolic links followed, so that they are kept */
    const char *temporary; /* whoever gives up a written draft removes this file */
} file_draft;

/* Checks that the path can be created or replaced. The draft's strings go in `pool`. */
bool draft_plan(arena *pool, const char *path, file_draft *draft, veneer_error *error);
/* A draft that will replace a file gets that file's owner, group and permissions, as far as the
 * system allows, and is synced to the disk. A failure leaves no temporary file. */
bool draft_write(const file_draft *draft, const void *bytes, size_t size, veneer_error *error);
/* Renames written drafts over their targets. If one fails, the earlier targets are put back. */
bool draft_commit(const file_draft *drafts, size_t count, veneer_error *error);
/* All three steps for one regular file, with signals held back so that none leaves the draft. */
bool draft_replace_file(const char *path, const void *bytes, size_t size, veneer_error *error);

/* For a process that is about to end: waits for the steps that other threads are in, and blocks all
 * later ones for good. Does not use the heap. */
void draft_stop_all(void);
