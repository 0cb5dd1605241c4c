/* A scene that is being edited: its text, its undo history, and its file. */
#pragma once

#include "base/json.h"
#include "input/input.h"

typedef struct document {
    char *input; /* as the user named it; after a save, the scene's file */
    input_kind kind;
    char *path; /* of the scene's file; for other kinds of input, where it would be saved */
    /* The text in the file, or the text that was generated for the input. A bare model has "". */
    char *baseline;
    ARRAY(char *) versions; /* the undo history: the scene's whole text after each edit */
    size_t current;         /* the version that is shown */
    cJSON *draft;           /* the edit under way, or NULL */
    char *report, *doubts;  /* as in made_scene */
    char *recovery_folder;  /* see recovery.h; or NULL */
    int recovery_lock;      /* open if there is such a folder */
} document;

document *document_open(const char *input, veneer_error *error);
/* Unsaved edits that were kept for recovery stay on disk. Accepts NULL. */
void document_close(document *self);

const char *document_text(const document *self);
bool document_is_modified(const document *self);

/* The current text as a tree to change. It is valid until the next call of any function below. A
 * bare model has no text, so set `draft` to a scene first. */
cJSON *document_draft(document *self, veneer_error *error);
/* Makes the draft the current version. With `amend` it replaces the current version, so that a
 * whole drag is one step to undo. Returns whether the text changed. */
bool document_commit(document *self, bool amend);
/* These return false if there is nothing to undo or redo. */
bool document_undo(document *self);
bool document_redo(document *self);
/* Undoes the last edit, and removes it from the history. */
void document_revoke(document *self);

/* Merges changes that another program made to the file into every version, so that undo takes back
 * only our own edits. Where both changed one value, the file's is used: `overruled` is then set,
 * and a redo applies ours. */
bool document_refresh(document *self, bool *overruled, veneer_error *error);
/* Adds a version that was made from an earlier baseline, merging in the same way. */
bool document_add_version(document *self, const char *base, const char *version, bool *overruled,
                          veneer_error *error);
/* An input that is not a scene is saved under a name that no file has. Refresh first, because this
 * fails if the file has changed since it was last read. */
bool document_save(document *self, veneer_error *error);
