/* Unsaved edits, kept under $XDG_STATE_HOME/veneer so that they survive a crash or a kill.
 *
 * Each viewer keeps its edits in a folder of its own, which it locks for as long as it runs. So a
 * second viewer of the same scene neither restores nor deletes them. */
#pragma once

#include "document/document.h"

/* Writes the current version or, if nothing is unsaved, deletes what was written before. */
bool recovery_keep(document *edited, veneer_error *error);
/* Deletes what this document has kept. */
void recovery_forget(document *edited);
/* Takes over the newest edits to this input that an ended viewer left behind, and adds them as a
 * version. Returns whether there were any. `overruled` is as for document_refresh. */
bool recovery_restore(document *opened, bool *overruled);
