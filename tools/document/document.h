/* A scene that is being edited: its text, its undo history, and its file. */
#pragma once

#include "base/json.h"
#include "document/scene_json.h"
#include "input/input.h"

typedef struct document {
    char *input; /* as the user named it; after a save, the scene's file */
    input_kind kind;
    char *path; /* of the scene's file; for other kinds of input, where it would be saved */
    /* The text in the file, or the text that was generated for the input. A bare model has "". */
    char *baseline;
    ARRAY(char *) versions; /* the undo history: the scene's whole text after each edit */
    size_t current;         /* the version that is shown */
    scene_json draft;       /* see document_draft; its root is NULL if there is none */
    char *report, *doubts;  /* as in made_scene */
    char *recovery_folder;  /* see recovery.h; or NULL */
    int recovery_lock;      /* open if there is such a folder */
} document;

document *document_open(const char *input, veneer_error *error);
/* Unsaved edits that were kept for recovery stay on disk. Accepts NULL. */
void document_close(document *self);

const char *document_text(const document *self);
bool document_is_modified(const document *self);

/* The current text as a tree to read or change. It is valid until the next call of a function below
 * that takes a document to change. NULL if the text is not JSON. */
scene_json *document_draft(document *self, veneer_error *error);
/* Replaces the draft, taking ownership of the scene. NULL only drops the draft. A bare model has no
 * text, so it needs this before document_draft. */
void document_set_draft(document *self, cJSON *scene);
/* The text that committing the draft would give. Free it with free(). */
char *document_draft_text(const document *self);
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
/* Saves to another file, which the document then stands for. Relative paths are changed to suit its
 * folder, in the undo history too. */
bool document_save_as(document *self, const char *path, veneer_error *error);
