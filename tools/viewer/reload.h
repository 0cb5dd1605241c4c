/* Replacing the scene on screen, but only by one that loads, compiles and draws. */
#pragma once

#include "viewer/viewer.h"

/* Begins to load the document that `wanted` names: the open one, or else one opened here. */
document *reload_begin(viewer *view, request *wanted, veneer_error *error);
/* Waits for that and shows it, keeping a copy of the request. A new document is kept or closed. */
bool reload_finish(viewer *view, document *subject, request *wanted, veneer_error *error);
/* Both. */
bool reload_now(viewer *view, request *wanted, veneer_error *error);

/* Shows what the user chose, or reports why not. Takes over the request. */
bool reload_choose(viewer *view, request wanted);
/* Reads again what has changed. */
void reload_changes(viewer *view);
/* Takes in changes to the document's file, and says if they overrule an edit. */
bool reload_refresh_document(viewer *view, veneer_error *error);
