/* A scene that is being edited: its text, the earlier and later versions of that, and its file. */
#pragma once

#include "base/json.h"
#include "input/input.h"

typedef struct document {
    char *input; /* as the user named it, until it is saved */
    input_kind kind;
    char *path; /* of the scene's file, which only INPUT_SCENE has yet */
    /* What the file holds, or what was made of the input. A bare model's text is "". */
    char *baseline;
    ARRAY(char *) versions;
    size_t current;
    cJSON *draft;          /* or NULL */
    char *report, *doubts; /* as in made_scene */
} document;

document *document_open(const char *input, veneer_error *error);
/* Accepts NULL. */
void document_close(document *self);

const char *document_text(const document *self);
bool document_is_modified(const document *self);

/* The current text as a tree to change, which lasts until the next call of any function below. For
 * a bare model, give `draft` a scene first. */
cJSON *document_draft(document *self, veneer_error *error);
/* Makes the draft the current version: a new one or, to `amend`, in place of the last. Returns
 * whether the text changed. */
bool document_commit(document *self, bool amend);
/* These return false if there is no such version. */
bool document_undo(document *self);
bool document_redo(document *self);
/* Undoes for good. */
void document_revoke(document *self);

/* Adds a version that was made from another baseline. As below, `overruled` is set where both
 * changed one value: the baseline's is taken, and one undo gives the other. */
bool document_add_version(document *self, const char *base, const char *version, bool *overruled,
                          veneer_error *error);
/* Takes in what has changed in the file, keeping the edits and their history. */
bool document_refresh(document *self, bool *overruled, veneer_error *error);
/* What is no scene yet is saved under a name that is free. Refresh first: this fails if the file is
 * not as last seen. */
bool document_save(document *self, veneer_error *error);
