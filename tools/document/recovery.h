/* Unsaved edits, kept in $XDG_STATE_HOME/veneer so that they outlast a crash or a kill. */
#pragma once

#include "document/document.h"

/* Keeps the current version or, if there is nothing unsaved, forgets the one kept. */
bool recovery_keep(const document *edited, veneer_error *error);
/* `input` is as in `document`. */
void recovery_forget(const char *input);
/* Adds what was kept for this input as a version, and returns whether there was any. */
bool recovery_restore(document *opened, bool *overruled);
